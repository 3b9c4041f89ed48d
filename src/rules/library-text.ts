import type { Source } from "../base/diagnostics/source.js";

/** A quick look, which spares loading other files, and for a command without `--library` the front end itself. */
export const mayHoldLibrary = ({ text }: Source): boolean => text.includes("RuleLibrary");
