export { lintAndFix, type Fixed, type FixedFile, type FixResult } from "../authoring/lint/fix/fix.js";
export { lint, type LintOptions, type LintResult } from "../authoring/lint/lint.js";
