export { lintAndFix, type Fixed, type FixedFile, type FixResult } from "../authoring/lint/fix/fix.js";
export { lint, type LintResult } from "../authoring/lint/lint.js";
export type { LintOptions } from "../authoring/lint/lint-file.js";
