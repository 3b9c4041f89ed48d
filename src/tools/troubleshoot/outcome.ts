import { isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { readList, readText, wrongType } from "./fields.js";

export type Verdict = "pass" | "warn" | "fail";

/** Worst first. Of several in one entry, only the first of these counts. */
export const VERDICTS: readonly Verdict[] = ["fail", "warn", "pass"];

export const OUTCOME_FIELDS: readonly string[] = ["when", "message", "uri"];

export interface Outcome {
  readonly verdict: Verdict;
  /** As it was written; empty if there is none. */
  readonly when: string;
  readonly message: string;
  readonly uri?: string | undefined;
  /** What is under the verdict's key. Absent for an analyzer's default outcome. */
  readonly node?: YamlNode;
}

/** As in Troubleshoot, an entry with no verdict, or with nothing under it, is skipped. Lint reports those. */
export function readOutcome(entry: YamlNode): Outcome | undefined {
  if (entry.value !== null && !isMap(entry.value)) throw wrongType(entry, "a map with `pass`, `warn` or `fail`");
  const verdict = VERDICTS.find((key) => entry.get(key).value != null);
  if (!verdict) return undefined;
  const node = entry.get(verdict);
  if (!isMap(node.value)) throw wrongType(node, "a map with `when` and `message`");
  const [when = "", message = "", uri] = OUTCOME_FIELDS.map((key) => readText(node.get(key)));
  return { verdict, when: when.trim() && when, message, uri: uri || undefined, node };
}

export function readOutcomes(list: YamlNode): Outcome[] {
  return readList(list).flatMap((entry) => readOutcome(entry) ?? []);
}
