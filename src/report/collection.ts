import { counted, groupDigits } from "../base/diagnostics/wording.js";
import type { CollectResult } from "../tools/troubleshoot/collect/collect.js";
import { printableLine, type Paint } from "./terminal.js";

export function formatCollection(
  { archive, saved, missing, notes, hiddenValues }: CollectResult,
  paint: Paint,
): string {
  const hidden = hiddenValues > 0 ? `, without ${counted(hiddenValues, "value")} that may be secret` : "";
  const ending = missing.length > 0 ? ". Rules that read what is missing will give no verdict." : ".";
  return [
    ...saved.map(({ what, objects }) => {
      const amount = objects === undefined ? "" : `: ${objects === 0 ? "none" : groupDigits(objects)}`;
      return `${paint("green", "saved")}    ${printableLine(what)}${amount}`;
    }),
    ...missing.map((reason) => `${paint("red", "missing")}  ${printableLine(reason)}`),
    ...notes.map((note) => `${paint("yellow", "note")}     ${printableLine(note)}`),
    "",
    `Wrote ${printableLine(archive)}${hidden}${ending}`,
  ].join("\n");
}
