// A file whose placeholders lack values is invalid, and the other files are still checked.
import { throwFirstError } from "../../base/diagnostics/error.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { RuleFile } from "../../rules/load.js";
import { isUnfilled } from "../../rules/placeholders/unfilled.js";
import { isCrd } from "./crd/definition.js";

/** Of such a file, the CRDs and the objects without a placeholder. Any other problem is raised. */
export function checkableObjects({ objects, problems }: RuleFile): readonly YamlNode[] {
  throwFirstError(problems.filter((problem) => !isUnfilled(problem)));
  if (!problems.some(isUnfilled)) return objects;
  // An object's own span leaves out a line that had to be dropped to read the rest.
  const textOf = ({ source, span }: YamlNode, next?: YamlNode): string =>
    source.text.slice(span.start, next?.span.start);
  return objects.filter((object, index) => isCrd(object.value) || !textOf(object, objects[index + 1]).includes("${"));
}
