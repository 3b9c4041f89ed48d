// The class's templates, and the CRDs of their providers where those are among the inputs.
import { diagnostic, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { hintText } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, type DataMap } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import { perObject } from "../../../base/values/memo.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { definedBy, describeObject, splitApiVersion } from "../../../kubernetes/object-name.js";
import { compileCrd, type Definition } from "../../crd/crd/definition.js";
import { CRD_GROUP, CRD_KIND } from "../../crd/crd/model.js";
import type { Fault } from "../../crd/faults.js";
import { admit } from "../../crd/resource.js";
import { inNamespace } from "../fields.js";
import type { Manifests } from "../manifests.js";
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import type { Step } from "./engine.js";
import { formatPointer, overlap } from "./pointer.js";
import type { PatchedItem } from "./result.js";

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
  const message = `this CRD is not valid: ${fault.path.field}: ${fault.message}`;
  throw node.get(...fault.path.steps).error("bad-schema", message, fault.hint);
}

/** Every template that the class refers to, used or not. Throws for one that is missing. */
export function readTemplates(
  { references, namespace }: ClusterClass,
  manifests: Manifests,
  limits: Limits,
): Map<TemplateReference, ProviderTemplate> {
  const crds = manifests.ofKind({ group: CRD_GROUP, kind: CRD_KIND });
  const definitionOf = perObject((crd: YamlNode) => readDefinition(crd, limits));

  const read = (reference: TemplateReference): ProviderTemplate => {
    const node = findTemplate(reference, namespace, manifests);
    const object = inNamespace(copyData(node.value as DataMap), namespace);
    const { group, version } = splitApiVersion(reference.apiVersion);
    const crd = crds.find(({ value }) => sameData(definedBy(value), { group, kind: reference.kind }));
    const definition = crd && definitionOf(crd);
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
    const problem = `${target} does not fit the CRD of ${kind}: ${path.field}: ${message}${blame}`;
    const span = step?.span ?? node.get(...path.steps).span;
    return diagnostic("error", "invalid-result", problem, { span, hint: hintText(hint) });
  };
  const caution = ({ path, message }: Fault): Diagnostic =>
    diagnostic("warning", "crd-warning", `${target}: ${message}`, { span: node.get(...path.steps).span });
  return [...errors.map(refusal), ...warnings.map(caution)];
}
