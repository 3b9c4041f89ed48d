import { BUILT_IN_FUNCTIONS } from "./built-ins.js";
import { CASE_FUNCTIONS } from "./case.js";
import { CONVERSION_FUNCTIONS } from "./conversions.js";
import { DATE_FUNCTIONS } from "./dates.js";
import type { TemplateFunction } from "./define.js";
import { DICT_FUNCTIONS } from "./dicts.js";
import { JSON_FUNCTIONS } from "./documents.js";
import { ENCODING_FUNCTIONS } from "./encodings.js";
import { LIST_FUNCTIONS } from "./lists.js";
import { LOGIC_FUNCTIONS } from "./logic.js";
import { MATH_FUNCTIONS } from "./math.js";
import { PATH_FUNCTIONS } from "./paths.js";
import { PATTERN_FUNCTIONS } from "./patterns.js";
import { SEMVER_FUNCTIONS } from "./semver.js";
import { STRING_FUNCTIONS } from "./strings.js";
import { URL_FUNCTIONS } from "./urls.js";
import { WRAPPING_FUNCTIONS } from "./wrapping.js";

/** The functions of Go and Sprig that depend on their arguments alone, by subject. */
export const COMMON_FUNCTIONS: Readonly<Record<string, readonly TemplateFunction[]>> = {
  "Logic and defaults": LOGIC_FUNCTIONS,
  "Printing and indexing": BUILT_IN_FUNCTIONS,
  Strings: STRING_FUNCTIONS,
  "Letter case": CASE_FUNCTIONS,
  "Shortening and wrapping": WRAPPING_FUNCTIONS,
  Patterns: PATTERN_FUNCTIONS,
  Lists: LIST_FUNCTIONS,
  Maps: DICT_FUNCTIONS,
  "Types and conversions": CONVERSION_FUNCTIONS,
  Arithmetic: MATH_FUNCTIONS,
  JSON: JSON_FUNCTIONS,
  "Encodings and hashes": ENCODING_FUNCTIONS,
  Versions: SEMVER_FUNCTIONS,
  Paths: PATH_FUNCTIONS,
  URLs: URL_FUNCTIONS,
  "Dates and durations": DATE_FUNCTIONS,
};
