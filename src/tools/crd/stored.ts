// The objects that a cluster holds before an update.
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { digText, groupBy, type DataMap } from "../../base/values/data.js";
import { dataKey } from "../../base/values/identity.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { describeObject, identityOf, type Identity } from "../../kubernetes/object-name.js";
import { requireObjects } from "../../rules/load.js";
import { isCrd } from "./crd/definition.js";
import { CRD_GROUP } from "./crd/model.js";
import type { Fault } from "./faults.js";
import { FieldPath } from "./field-path.js";

const keyOf = ({ group, kind, name }: Identity): string => JSON.stringify([group, kind, name]);

export class StoredObjects {
  private readonly sources: readonly Source[];
  private readonly nodes: ReadonlyMap<string, readonly YamlNode[]>;
  private readonly holdsCrds: boolean;
  private readonly missed = new Set<string>();
  private wasUsed = false;

  constructor(sources: readonly Source[], limits: Limits) {
    this.sources = sources;
    const nodes = requireObjects(sources, limits);
    this.nodes = groupBy(nodes, ({ value }) => keyOf(identityOf(value)));
    this.holdsCrds = nodes.some(({ value }) => isCrd(value));
  }

  /** By group, kind and name. Namespaces must agree only if both sides have one: manifests often leave it out. */
  find(wanted: Identity, crd: unknown): DataMap | undefined {
    const isDefinition = wanted.group === CRD_GROUP;
    const isAnywhere = isDefinition || !wanted.namespace || digText(crd, "spec", "scope") === "Cluster";
    const named = wanted.name ? (this.nodes.get(keyOf(wanted)) ?? []) : [];
    const [match, second] = named.filter(
      ({ value }) => isAnywhere || ["", wanted.namespace].includes(identityOf(value).namespace),
    );
    if (second) {
      const message = `${describeObject(wanted)} matches more than one stored object`;
      const hint = "give the new resource a namespace, or keep only one of the stored ones";
      throw second.get("metadata", "name").error("ambiguous", message, hint);
    }
    const isInOtherVersion = match && identityOf(match.value).version !== wanted.version;
    if (isInOtherVersion && digText(crd, "spec", "conversion", "strategy") === "Webhook") {
      const message = `${describeObject(wanted)} is stored in another version, and only the CRD's webhook can convert it`;
      const hint = `save it as ${wanted.version}: kubectl get PLURAL.${wanted.version}.${wanted.group} -o yaml`;
      throw match.get("apiVersion").error("usage", message, hint);
    }
    if (match) this.wasUsed = true;
    else if (this.holdsCrds || !isDefinition) this.missed.add(dataKey({ ...wanted }));
    return match?.value as DataMap | undefined;
  }

  findCrd(crd: unknown): DataMap | undefined {
    return this.find(identityOf(crd), undefined);
  }

  /** For an object that was looked for in vain. No CRD is missed where only resources are stored. */
  noteUnmatched(object: unknown): Fault[] {
    if (!this.missed.has(dataKey({ ...identityOf(object) }))) return [];
    const message = "no stored object matches this one, so it was checked as a new one";
    return [{ path: FieldPath.root.within("metadata", "name"), reason: "NoStoredObject", message }];
  }

  /** With the wrong file, no transition rule would run, and all would look well. */
  assertUsed(isAllWell: boolean): void {
    if (this.wasUsed || !(this.missed.size > 0 || isAllWell)) return;
    const names = this.sources.map(({ name }) => name).join(", ") || "what was given as old";
    throw new KwhenError("usage", `no object in ${names} is an earlier state of a custom resource or a CRD to check`, {
      hint: "a stored object is matched by its group, kind, name and namespace",
    });
  }
}
