// The items of the KOTS Config that a file was read with.
import { documentsOf } from "../../rules/load.js";
import { CONFIG } from "../../tools/troubleshoot/templating/kots/kinds.js";
import type { Candidate } from "./candidates.js";
import type { OpenFile } from "./open-file.js";

/** Without their values, which may be passwords. */
export function configItems({ rules }: OpenFile): Candidate[] {
  const items = documentsOf(rules.loadedWith(), CONFIG).flatMap(({ partialValue }) => [
    ...(partialValue?.values() ?? []),
  ]);
  return items.map(({ name, type, value: { parent } }) => {
    const texts = ["title", "help_text"].map((key) => parent!.get(key).spelling);
    return { label: name, kind: "value", detail: type || "text", doc: texts.filter(Boolean).join("\n\n") || undefined };
  });
}
