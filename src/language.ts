// The entry `kwhen/language`: the part of the library that needs no Node module.
export { KwhenError, type Diagnostic } from "./base/diagnostics/error.js";
export { DEFAULT_LIMITS, type Limits } from "./base/diagnostics/limits.js";
export { locate, type Location, type Source, type Span } from "./base/diagnostics/source.js";
export { defineFunction, type LanguageFunction, type TypedCall } from "./eval/define.js";
export { P } from "./eval/parameters.js";
export type { Explanation, Program } from "./eval/program.js";
export { T, type Type } from "./eval/types.js";
export { compile, type CompileOptions } from "./rules/compile.js";
export { compileTemplate, type Template, type TemplateOptions } from "./dialects/template/index.js";
