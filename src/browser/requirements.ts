export { checkRequirements, type RequirementsOptions } from "../tools/olm/check.js";
export type { RequirementsResult, RequirementStatus } from "../tools/olm/result.js";
