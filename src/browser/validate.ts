export { validateModule, type ModuleFiles } from "../tools/crd/module.js";
export type { Problem, Validation } from "../tools/crd/result.js";
export type { SkipReason } from "../tools/crd/skipped.js";
export { validate, type ValidateOptions } from "../tools/crd/validate.js";
