// The validator's pieces, for the other parts of kwhen.
export { compileCrd, isCrd, type Definition } from "./crd/definition.js";
export type { Fault, Faults } from "./faults.js";
export { admit, type Admission } from "./resource.js";
export { compileSchema, type CompiledSchema } from "./schema/compiled.js";
