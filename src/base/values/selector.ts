import { KwhenError } from "../diagnostics/error.js";
import { suggestChoice, type Hint } from "../diagnostics/suggest.js";
import { quote, shown, worded, type Message } from "../diagnostics/wording.js";
import type { Budget } from "./budget.js";
import { dig, digText, isContainer, isMap, own, refuseRemovedWithin } from "./data.js";
import { asRemoved, refuseRemoved } from "./removed.js";

const SET_OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"] as const;

export interface Requirement {
  readonly key: string;
  readonly operator: (typeof SET_OPERATORS)[number] | "Gt" | "Lt";
  readonly values: readonly string[];
}

/** A label selector. All requirements must hold, so none selects everything. */
export type Selector = readonly Requirement[];

const WORD = String.raw`[\w./-]`;
const REQUIREMENT = new RegExp(
  String.raw` ?(?:! ?(${WORD}+)|(${WORD}+)(?: ?(==?|!=|<|>) ?(${WORD}*)| (in|notin) ?\(([\w., -]*)\))?) ?(?:,(?! ?$)|$)`,
  "y",
);

const TEXT_OPERATORS: Record<string, Requirement["operator"]> = {
  "=": "In",
  "==": "In",
  in: "In",
  "!=": "NotIn",
  notin: "NotIn",
  ">": "Gt",
  "<": "Lt",
};

/** One of 64 bits, as Kubernetes takes no other. */
const isInteger = (text = ""): boolean =>
  /^-?0{0,63}\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);

function badSelector(reason: Message, hint?: Hint): KwhenError {
  return new KwhenError("bad-selector", worded`not a label selector: ${reason}`, {
    hint: hint ?? "write it like `app=web,tier in (a,b),!canary`, or with `matchLabels` and `matchExpressions`",
  });
}

/** kubectl's `--selector` syntax. */
export function parseSelector(written: string): Selector {
  const text = written.trim().replaceAll(/\s+/g, " ");
  const requirements: Requirement[] = [];
  for (let at = 0; at < text.length; at = REQUIREMENT.lastIndex) {
    REQUIREMENT.lastIndex = at;
    const match = REQUIREMENT.exec(text);
    if (!match) throw badSelector(worded`${shown(written, quote(text.slice(at)))} cannot be read`);
    const [, absentKey, key, sign, value, word, list] = match;
    const operator = absentKey ? "DoesNotExist" : (TEXT_OPERATORS[sign ?? word ?? ""] ?? "Exists");
    const values = (value ?? list)?.split(",").map((item) => item.trim()) ?? [];
    if (values.some((item) => item.includes(" ")))
      throw badSelector(worded`a comma is missing in ${shown(written, quote(list!))}`);
    if ((sign === "<" || sign === ">") && !isInteger(value)) throw badSelector(`\`${sign}\` needs a whole number`);
    requirements.push({ key: absentKey ?? key!, operator, values });
  }
  return requirements;
}

function readRequirement(expression: unknown): Requirement {
  const key = digText(expression, "key");
  const written = digText(expression, "operator") ?? "";
  const values = dig(expression, "values") ?? [];
  const operator = SET_OPERATORS.find((known) => known === written);
  if (!key) throw badSelector("an entry of `matchExpressions` has no `key`");
  if (!operator) throw badSelector(worded`${shown(written)} is no operator`, suggestChoice(written, SET_OPERATORS));
  refuseRemovedWithin(values);
  if (!Array.isArray(values) || values.some((value) => typeof value !== "string")) {
    throw badSelector(
      worded`the \`values\` of ${shown(key)} must be a list of texts`,
      "put quotes around numbers and booleans",
    );
  }
  const needsValues = operator === "In" || operator === "NotIn";
  if (needsValues !== values.length > 0) {
    throw badSelector(`\`${operator}\` ${needsValues ? "needs" : "takes no"} \`values\``);
  }
  return { key, operator, values };
}

const SELECTOR_FIELDS = ["matchLabels", "matchExpressions"];

/** A Kubernetes LabelSelector. An unknown field is refused, because ignoring it would select everything. */
export function readSelector(selector: unknown): Selector {
  if (!isMap(selector)) throw badSelector("it must be a map");
  const unknown = Object.keys(selector).find((key) => !SELECTOR_FIELDS.includes(key));
  if (unknown !== undefined) {
    throw badSelector(worded`it has no field ${shown(unknown)}`, suggestChoice(unknown, SELECTOR_FIELDS));
  }
  const labels = own(selector, "matchLabels") ?? {};
  const expressions = own(selector, "matchExpressions") ?? [];
  if (!isMap(labels)) throw badSelector("`matchLabels` must be a map");
  if (!Array.isArray(expressions)) throw badSelector("`matchExpressions` must be a list");
  const equalities = Object.entries(labels).map(([key, value]) => ({ key, operator: "In", values: [value ?? ""] }));
  return [...equalities, ...expressions].map(readRequirement);
}

/** A LabelSelector, or a plain map of labels as a Service has it. The empty map is the LabelSelector. */
export function readSelectorOrLabels(selector: unknown): Selector {
  if (!isMap(selector)) throw badSelector("it must be a map");
  const keys = Object.keys(selector);
  const label = keys.find((key) => !SELECTOR_FIELDS.includes(key));
  const field = keys.find((key) => SELECTOR_FIELDS.includes(key));
  // A label's value is never a map or a list, so such a key is a slip for one of the fields.
  if (label === undefined || isContainer(selector[label])) return readSelector(selector);
  if (field === undefined) return readSelector({ matchLabels: selector });
  throw badSelector(
    worded`it has both \`${field}\` and the label ${shown(label)}`,
    "put the label under `matchLabels`",
  );
}

export function selects(selector: Selector, labels: unknown, budget?: Budget): boolean {
  return selector.every(({ key, operator, values }) => {
    const written = dig(labels, key);
    // A label is there, whatever it was.
    if (values.length === 0 && asRemoved(written, budget)) return operator === "Exists";
    refuseRemoved(written, budget);
    const label = typeof written === "string" ? written : undefined;
    switch (operator) {
      case "In":
        return label !== undefined && values.includes(label);
      case "NotIn":
        return label === undefined || !values.includes(label);
      case "Exists":
        return label !== undefined;
      case "DoesNotExist":
        return label === undefined;
      case "Gt":
        return isInteger(label) && BigInt(label!) > BigInt(values[0]!);
      case "Lt":
        return isInteger(label) && BigInt(label!) < BigInt(values[0]!);
    }
  });
}
