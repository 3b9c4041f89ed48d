import { quote } from "../../../base/diagnostics/wording.js";
import type { Comparison } from "../../../base/values/comparison.js";
import { comparisonRange, parseBound } from "../../../base/values/range.js";
import { notAVersion, parseVersion, Version } from "../../../base/values/version.js";
import {
  extendDialect,
  HELM_CHART_PROXY_DIALECT,
  templateFunction,
  type TemplateFunction,
} from "../../../dialects/template/index.js";
import { RANDOM_FUNCTIONS } from "./random-functions.js";

function comparison(name: string, operator: Comparison): TemplateFunction {
  const doc = `Whether \`version ${operator} bound\`, where a bound such as "1.30" stands for its whole series.`;
  return templateFunction(name, ["version:string", "bound:string"], doc, (versionText, boundText) => {
    const [version, bound] = [parseVersion(versionText), parseBound(boundText)];
    if (!version || !bound) throw notAVersion(quote(version ? boundText : versionText));
    // The bound may be another object's version, so its suffix does not count.
    return comparisonRange(
      operator,
      new Version(boundText, bound.numbers, bound.preRelease, "", bound.isSeries),
    ).includes(version);
  });
}

export const VALUES_DIALECT = extendDialect(HELM_CHART_PROXY_DIALECT, RANDOM_FUNCTIONS);

export const VERSION_DIALECT = extendDialect(VALUES_DIALECT, [
  comparison("versionLt", "<"),
  comparison("versionLeq", "<="),
  comparison("versionEq", "=="),
  comparison("versionGeq", ">="),
  comparison("versionGt", ">"),
]);
