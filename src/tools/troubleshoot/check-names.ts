// The `check` of a result: a name for its analyzer that survives edits to the spec.
import { dig, digList, isMap } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { hashText } from "../../base/values/hash.js";
import { writeJson } from "../../base/values/json.js";
import { compareText, hex } from "../../base/values/text.js";
import { identify, type SpecItem } from "./check.js";
import { VERDICTS } from "./outcome.js";
import type { Hide } from "./templating/given-secrets.js";
import { worksWithPassword } from "./templating/passwords.js";

/** What tells an item from the others, wherever it stands. Only `kind` and `title` may be shown. */
export interface Traits {
  readonly item: SpecItem;
  readonly kind: string;
  readonly title: string;
  readonly settings: string;
  readonly conditions: string;
  readonly messages: string;
  readonly isExcluded: boolean;
}

const NO_SETTINGS = ["checkName", "outcomes", "exclude", "strict", "annotations"];

const asItIs: Hide = (text) => text;
const asText = (value: unknown): string => writeJson(value, { sortKeys: true });

export function traitsOf(item: SpecItem, hide = asItIs): Traits {
  const { node, kind, title } = identify(item);
  const settings = Object.entries(isMap(node.value) ? node.value : {}).filter(([key]) => !NO_SETTINGS.includes(key));
  const ofOutcomes = (...keys: string[]): string =>
    asText(
      digList(node.value, "outcomes").map((outcome) =>
        VERDICTS.map((verdict) => (dig(outcome, verdict) ? keys.map((key) => dig(outcome, verdict, key)) : null)),
      ),
    );
  return {
    item,
    kind: kind.replaceAll(/[/#]/g, "_"),
    title: hide(title.trim()),
    settings: asText([item.scope, Object.fromEntries(settings)]),
    conditions: ofOutcomes("when"),
    messages: ofOutcomes("message", "messageExpression"),
    isExcluded: item.isExcluded,
  };
}

/** A hash of a password would let anyone test guesses at it. */
const hashOfSettings = ({ item, settings }: Traits, hide: Hide): string =>
  hex(hashText(worksWithPassword(item.node) ? "" : hide(settings)) >>> 8, 6);

const inFixedOrder = (a: Traits, b: Traits): number =>
  compareText(a.settings, b.settings) || compareText(a.conditions, b.conditions) || compareText(a.messages, b.messages);

/**
 * `kind/title`. Those that share both get a hash of their settings, and those that share that too a number, in the
 * order of their conditions: `kind#hash.2/title`.
 */
export function nameChecks(items: readonly SpecItem[], hide = asItIs): Map<SpecItem, string> {
  const names = new Map<SpecItem, string>();
  const all = items.map((item) => traitsOf(item, hide));
  for (const namesakes of groupBy(all, ({ kind, title }) => `${kind}/${title}`).values()) {
    const markOf = (one: Traits): string => (namesakes.length > 1 ? `#${hashOfSettings(one, hide)}` : "");
    for (const [mark, alike] of groupBy(namesakes, markOf)) {
      for (const [index, { item, kind, title }] of alike.sort(inFixedOrder).entries()) {
        names.set(item, `${kind}${mark}${alike.length > 1 ? `.${index + 1}` : ""}/${title}`);
      }
    }
  }
  return names;
}

/** A check's title, and the kind with whatever tells it from its namesakes. */
export function splitCheckName(check: string): { analyzer: string; title: string } {
  const [analyzer = "", ...rest] = check.split("/");
  return { analyzer, title: rest.join("/") };
}
