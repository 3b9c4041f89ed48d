import { archives } from "./archives.js";
import { LANGUAGE_TARGETS } from "./languages.js";
import { recovery } from "./recovery.js";
import { formats, values } from "./small-parsers.js";
import { types } from "./types.js";

export const TARGETS = { ...LANGUAGE_TARGETS, recovery, types, archives, values, formats };
