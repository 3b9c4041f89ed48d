// The class's templates, and the CRDs of their providers where those are among the inputs.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { hintText } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, type DataMap } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { definedBy, describeObject, splitApiVersion } from "../../../kubernetes/object-name.js";
import { admit, compileCrd, type Definition, type Fault } from "../../crd/index.js";
import type { Manifests } from "../manifests.js";
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import type { Step } from "./engine.js";
import { formatPointer, overlap } from "./pointer.js";
import type { PatchedItem } from "./result.js";

const CRD = { group: "apiextensions.k8s.io", kind: "CustomResourceDefinition" };

export interface ProviderTemplate {
  readonly node: YamlNode;
  /** As the API server would hold it. */
  readonly object: DataMap;
  /** Its CRD, if that is among the inputs. */
  readonly definition: Definition | undefined;
}

function findTemplate(reference: TemplateReference, namespace: string, manifests: Manifests): YamlNode {
  const { apiVersion, kind, name, node } = reference;
  const wanted = { group: splitApiVersion(apiVersion).group, kind, namespace, name };
  const found = manifests.require(wanted, node.get("name"));
  const foundVersion = found.get("apiVersion").value;
  if (foundVersion === apiVersion) return found;
  const message = `${describeObject(wanted)} is written as ${foundVersion}, and only its provider could convert it to ${apiVersion}`;
  throw node.get("apiVersion").error("missing-object", message, "write both in one version");
}

function readDefinition(node: YamlNode, limits: Limits): Definition {
  const definition = compileCrd(node.value, { limits });
  const [fault] = definition.errors;
  if (!fault) return definition;
  throw node
    .get(...fault.path.steps)
    .error("bad-schema", `this CRD is not valid: ${fault.path.field}: ${fault.message}`, fault.hint);
}

/** Every template that the class refers to, used or not. Throws for one that is missing. */
export function readTemplates(
  { references, namespace }: ClusterClass,
  manifests: Manifests,
  limits: Limits,
): Map<TemplateReference, ProviderTemplate> {
  const crds = manifests.ofKind(CRD);
  const definitions = new Map<YamlNode, Definition>();
  const definitionOf = (group: string, kind: string): Definition | undefined => {
    const node = crds.find(({ value }) => sameData(definedBy(value), { group, kind }));
    if (node && !definitions.has(node)) definitions.set(node, readDefinition(node, limits));
    return node && definitions.get(node);
  };

  const read = (reference: TemplateReference): ProviderTemplate => {
    const node = findTemplate(reference, namespace, manifests);
    const object = copyData(node.value as DataMap);
    object.metadata = { ...(object.metadata as DataMap), namespace };
    const { group, version } = splitApiVersion(reference.apiVersion);
    const definition = definitionOf(group, reference.kind);
    const [, schema] = [...(definition?.schemas ?? [])].find(([{ name }]) => name === version) ?? [];
    schema?.dropNulls(object);
    schema?.applyDefaults(object);
    return { node, object, definition };
  };
  return new Map(references.map((reference) => [reference, read(reference)]));
}

/** What the provider's CRD says of a patched template. An error is shown at the last operation on its field. */
export function checkAgainstCrd(
  { target, kind, spec }: PatchedItem,
  { node, object, definition }: ProviderTemplate,
  steps: readonly Step[],
): Diagnostic[] {
  if (!definition) return [];
  const { errors, warnings } = admit(definition, { ...object, spec });
  const applied = steps.filter((step) => step.target === target && step.operations.length > 0);

  const refusal = ({ path, message, hint }: Fault): Diagnostic => {
    const field = formatPointer(path.steps.map(String));
    const step = applied.findLast(({ operations }) => overlap(operations[0]!.path.replace(/\/[-0]$/, ""), field));
    const blame = step ? ` (last changed by the patch ${quote(step.patch)})` : "";
    return {
      code: "invalid-result",
      severity: "error",
      message: `${target} does not fit the CRD of ${kind}: ${path.field}: ${message}${blame}`,
      span: step?.span ?? node.get(...path.steps).span,
      hint: hintText(hint),
    };
  };
  const caution = ({ path, message }: Fault): Diagnostic => ({
    code: "crd-warning",
    severity: "warning",
    message: `${target}: ${message}`,
    span: node.get(...path.steps).span,
  });
  return [...errors.map(refusal), ...warnings.map(caution)];
}
