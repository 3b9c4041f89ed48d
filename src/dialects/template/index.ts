export { checkTemplate } from "./check.js";
export { extendDialect, type Dialect } from "./dialect.js";
export {
  CLUSTER_CLASS_DIALECT,
  DEFAULT_DIALECT,
  HELM_CHART_PROXY_DIALECT,
  HELM_DIALECT,
  KURL_DIALECT,
  TROUBLESHOOT_DIALECT,
} from "./dialects.js";
export { templateFunction, type TemplateFunction } from "./functions/define.js";
export { isData, walkTemplate, type TemplateNode, type TemplateTree } from "./syntax/tree.js";
export { compileTemplate, type RenderOptions, type Template, type TemplateOptions } from "./template.js";
export { goInt, GoStruct } from "./values/types.js";
export { showingRemoved, withFloat64s } from "./values/data.js";
