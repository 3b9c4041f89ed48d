import { suggestChoice, type Hint } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import {
  keyHint,
  listOf,
  readBy,
  readWritten,
  record,
  refined,
  spelledText,
  type Field,
  type OtherKeys,
  type ValueOf,
} from "../../rules/fields.js";
import type { ExpressionSite, TemplateSite } from "../../rules/sites.js";
import { indentHint } from "./stray-fields.js";

export type Verdict = "pass" | "warn" | "fail";

/** Worst first. Of several in one entry, only the first of these counts. */
export const VERDICTS: readonly Verdict[] = ["fail", "warn", "pass"];

export const isVerdict = (key: unknown): key is Verdict => VERDICTS.includes(key as Verdict);

/** An outcome as the file has it. */
export interface WrittenOutcome {
  readonly verdict: Verdict;
  /** Empty if there is none. */
  readonly when: string;
  readonly message: string;
  readonly uri?: string | undefined;
  /** What is under the verdict's key. Absent for an analyzer's default outcome. */
  readonly node?: YamlNode;
}

export type Condition =
  | { readonly form: "always" }
  | { readonly form: "template"; readonly site: TemplateSite }
  /** `implied` is the analyzer's own condition for an outcome whose `when` is absent or not read. */
  | { readonly form: "shorthand" | "expression" | "implied"; readonly site: ExpressionSite };

export interface Outcome extends WrittenOutcome {
  /** Undefined only in a file whose own templates were taken out, if one of them writes it. */
  readonly condition: Condition | undefined;
  /** Of a message that is a template. */
  readonly messageSite?: TemplateSite | undefined;
  /** It wins over `message`. */
  readonly messageExpression?: ExpressionSite | undefined;
}

const OUTCOME = record(
  {
    when: { ...spelledText, label: "condition", doc: "The outcome is chosen if this holds." },
    message: { ...spelledText, doc: "What the result says." },
    messageExpression: { ...spelledText, label: "expression", doc: "Gives the message. Only kwhen reads it." },
    uri: { ...spelledText, doc: "Where to read more." },
  },
  (entry, known, reader) => {
    const key = String(entry.key);
    const hint = keyHint(entry, suggestChoice(key, known));
    reader.tolerate("unknown-field", `${quote(key)} is ignored here`, entry.keySpan, hint);
  },
);

export const OUTCOME_FIELDS: readonly string[] = Object.keys(OUTCOME.fields!);

/** For a key of an entry, beside the verdict that counts. */
function strayKey(stray: YamlNode, verdict: Verdict | undefined): [message: string, hint: Hint | undefined] {
  const key = String(stray.key);
  if (isVerdict(key)) return [`\`${key}\` is ignored beside \`${verdict}\``, "start a new item with `- `"];
  if (OUTCOME_FIELDS.includes(key)) {
    const hint = indentHint(stray.parent!, VERDICTS, OUTCOME_FIELDS);
    return [`\`${key}\` is ignored, because it is not under a verdict`, hint];
  }
  const message = verdict ? "is ignored here" : "is no verdict, so this outcome is skipped";
  return [`${quote(key)} ${message}`, keyHint(stray, suggestChoice(key, VERDICTS))];
}

/** As in Troubleshoot, an entry with no verdict, or with nothing under it, is skipped. */
const ENTRY = readBy((entry, reader): WrittenOutcome | undefined => {
  const verdict = VERDICTS.find((key) => entry.get(key).value != null);
  const fields = verdict ? { [verdict]: OUTCOME } : {};
  if (!verdict) reader.settings.onFields?.(entry, { fail: OUTCOME, warn: OUTCOME, pass: OUTCOME });
  const tolerateStray: OtherKeys = (stray) => {
    if (stray.value === null && isVerdict(stray.key)) return;
    const [message, hint] = strayKey(stray, verdict);
    reader.tolerate("unknown-field", message, stray.keySpan, hint);
  };
  const values = readWritten(entry, fields, tolerateStray, reader, "a map with `pass`, `warn` or `fail`");
  if (!verdict || !isMap(entry.get(verdict).value)) return undefined;
  const { when, message, uri } = values[verdict] as ValueOf<typeof OUTCOME>;
  return { verdict, when: when.trim() && when, message, uri: uri || undefined, node: entry.get(verdict) };
});

export const OUTCOMES: Field<WrittenOutcome[]> = {
  label: "list",
  read: refined(listOf(ENTRY), (outcomes) => outcomes.flatMap((outcome) => outcome ?? [])).read,
};
