// The class's templates, and the CRDs of their providers where those are among the inputs.
import { diagnostic, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { hintText } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { splitApiVersion } from "../../../base/values/api-version.js";
import { copyData, type DataMap } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import { perObject } from "../../../base/values/memo.js";
import { YamlNode } from "../../../base/yaml/node.js";
import { definedBy, describeObject, identityOf, namespaceOf } from "../../../kubernetes/object-name.js";
import { blaming, namesIn } from "../../../rules/placeholders/unfilled.js";
import type { Reader } from "../../../rules/reader.js";
import { compileCrd, type Definition } from "../../crd/crd/definition.js";
import { CRD_GROUP, CRD_KIND } from "../../crd/crd/model.js";
import type { Fault } from "../../crd/faults.js";
import { admit } from "../../crd/resource.js";
import { diagnose } from "../../crd/result.js";
import { inNamespace } from "../fields.js";
import { missingObject, nameOfObject, type Manifests } from "../manifests.js";
import { nearestOf } from "../nearest.js";
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import type { Step } from "./engine.js";
import { formatPointer, isWithin, overlap } from "./pointer.js";
import type { PatchedItem } from "./result.js";

export interface ProviderTemplate {
  readonly node: YamlNode;
  /** As the API server would hold it. */
  readonly object: DataMap;
  /** Its CRD, if that is among the inputs. */
  readonly definition: Definition | undefined;
  /** What that CRD refuses in it as it is written. */
  readonly refusals: readonly Diagnostic[];
}

const CRD = { group: CRD_GROUP, kind: CRD_KIND };

function readDefinition(node: YamlNode, limits: Limits): Definition | KwhenError {
  const definition = compileCrd(node.value, { limits });
  const [fault] = definition.errors;
  if (!fault) return definition;
  const message = `this CRD is not valid: ${fault.path.field}: ${fault.message}`;
  return node.get(...fault.path.steps).error("bad-schema", message, fault.hint);
}

/** The API server must take a template as it is written, though a patch may mend it later. */
function refusalsOf(node: YamlNode, definition: Definition): Diagnostic[] {
  const { errors } = admit(definition, inNamespace(node.value as DataMap, namespaceOf(node.value)));
  return diagnose({ errors, warnings: [] }, node).map((found) => {
    const message = `${describeObject(nameOfObject(node.value))} does not fit its CRD before any patch: ${found.shown}`;
    return diagnostic("error", "invalid-template", message, found);
  });
}

/** The templates among some manifests. Each template and each CRD is read once, however many classes use it. */
export class Providers {
  private readonly manifests: Manifests;
  private readonly limits: Limits;
  private readonly isPartial: boolean;

  /** With `isPartial`, the manifests need not hold a template, and may hold several of one name. */
  constructor(manifests: Manifests, limits: Limits, isPartial = false) {
    this.manifests = manifests;
    this.limits = limits;
    this.isPartial = isPartial;
  }

  private readonly compiled = perObject((crd: YamlNode) => readDefinition(crd, this.limits));

  private definitionOf(template: YamlNode): Definition | undefined {
    const { manifests, isPartial } = this;
    const { group, kind } = identityOf(template.value);
    const defines = ({ value }: YamlNode): boolean => sameData(definedBy(value), { group, kind });
    const crds = manifests.allOfKind(CRD).find(([first]) => defines(first!));
    const crd = crds && (isPartial ? nearestOf(crds, template) : manifests.choose(crds, template.get("kind")));
    const definition = crd && this.compiled(crd);
    if (!(definition instanceof KwhenError)) return definition;
    if (isPartial) return undefined;
    throw definition;
  }

  private readonly read = perObject((node: YamlNode): ProviderTemplate => {
    const object = inNamespace(copyData(node.value as DataMap), namespaceOf(node.value));
    const definition = this.definitionOf(node);
    const [, schema] = [...(definition?.schemas ?? [])].find(([{ name }]) => name === identityOf(object).version) ?? [];
    schema?.dropNulls(object);
    schema?.applyDefaults(object);
    return { node, object, definition, refusals: definition ? refusalsOf(node, definition) : [] };
  });

  private find(
    { apiVersion, kind, name, node }: TemplateReference,
    namespace: string,
    reader: Reader,
  ): YamlNode | undefined {
    const { manifests, isPartial } = this;
    const wanted = { group: splitApiVersion(apiVersion).group, kind, namespace, name };
    const versionOf = (template: YamlNode): string => template.get("apiVersion").spelling;
    if (isPartial) {
      const named = manifests.named(wanted);
      const slip = named.length === 0 && manifests.slipOf(wanted);
      if (slip) {
        const error = missingObject(wanted, node.get("name"), slip);
        reader.add(diagnostic("warning", error.code, error.message, error));
      }
      const ofVersion = named.filter((one) => versionOf(one) === apiVersion);
      return nearestOf(ofVersion, node);
    }
    const found = manifests.require(wanted, node.get("name"));
    if (versionOf(found) === apiVersion) return found;
    const message = `${describeObject(wanted)} is written as ${versionOf(found)}, and only its provider could convert it to ${apiVersion}`;
    throw node.get("apiVersion").error("missing-object", message, "write both in one version");
  }

  /** Every template that the class refers to, used or not. Unless `isPartial`, it throws for one that is missing. */
  templatesOf({ references, namespace }: ClusterClass, reader: Reader): Map<TemplateReference, ProviderTemplate> {
    const templates = new Map<TemplateReference, ProviderTemplate>();
    for (const reference of references) {
      const node = this.find(reference, namespace, reader);
      if (node) templates.set(reference, this.read(node));
    }
    for (const { refusals } of new Set(templates.values())) for (const refusal of refusals) reader.add(refusal);
    return templates;
  }
}

const pointerOf = ({ steps }: Fault["path"]): string => formatPointer(steps.map(String));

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
    const field = pointerOf(path);
    const step = applied.findLast(({ operations }) => overlap(operations[0]!.path.replace(/\/[-0]$/, ""), field));
    const blame = step ? ` (last changed by the patch ${quote(step.patch)})` : "";
    const problem = `${target} does not fit the CRD of ${kind}: ${path.field}: ${message}${blame}`;
    const span = step?.span ?? node.get(...path.steps).span;
    const value = YamlNode.of({ spec }).get(...path.steps);
    return blaming(
      diagnostic("error", "invalid-result", problem, { span, hint: hintText(hint) }),
      namesIn(value.spelling),
    );
  };
  const caution = ({ path, message }: Fault): Diagnostic =>
    diagnostic("warning", "crd-warning", `${target}: ${message}`, { span: node.get(...path.steps).span });
  // A map that was only assumed lacks what the skipped patch puts in it.
  const isAssumed = ({ path, reason }: Fault): boolean =>
    reason === "FieldValueRequired" && applied.some(({ assumed }) => assumed && isWithin(pointerOf(path), assumed));
  return [...errors.filter((fault) => !isAssumed(fault)).map(refusal), ...warnings.map(caution)];
}
