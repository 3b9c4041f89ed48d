// The objects that a cluster holds before an update.
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { dig, digText, type DataMap } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { dataKey, sameData } from "../../base/values/identity.js";
import { perObject } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { describeObject, identityOf, type Identity } from "../../kubernetes/object-name.js";
import { isCrd, isPatchOfCrd } from "./crd/definition.js";
import { CRD_GROUP } from "./crd/model.js";
import type { Fault } from "./faults.js";
import { FieldPath } from "./field-path.js";

const keyOf = ({ group, kind, name }: Identity): string => JSON.stringify([group, kind, name]);

/** Each of thousands of namespaces may have an object of the same name. */
const byNamespace = perObject((nodes: readonly YamlNode[]) =>
  groupBy(nodes, ({ value }) => identityOf(value).namespace),
);

export class StoredObjects {
  private readonly sources: readonly Source[];
  private readonly nodes: ReadonlyMap<string, readonly YamlNode[]>;
  private readonly holdsCrds: boolean;
  private readonly missed = new Set<string>();
  private wasUsed = false;

  constructor(nodes: readonly YamlNode[], sources: readonly Source[] = []) {
    this.sources = sources;
    this.nodes = groupBy(nodes, ({ value }) => keyOf(identityOf(value)));
    this.holdsCrds = nodes.some(({ value }) => isCrd(value));
  }

  /** By group, kind and name. Namespaces must agree only if both sides have one: manifests often leave it out. */
  find(wanted: Identity, crd: unknown): DataMap | undefined {
    const isAnywhere = !wanted.namespace || digText(crd, "spec", "scope") === "Cluster";
    const named = wanted.name ? (this.nodes.get(keyOf(wanted)) ?? []) : [];
    const [match, second] = isAnywhere
      ? named
      : [wanted.namespace, ""].flatMap((one) => byNamespace(named).get(one) ?? []);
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
    return this.note(wanted, match);
  }

  findCrd(crd: unknown): DataMap | undefined {
    const identity = identityOf(crd);
    const named = this.nodes.get(keyOf(identity)) ?? [];
    // A folder may hold a CRD twice, and patches of it.
    const [match, ...others] = named.filter(({ value }) => !isPatchOfCrd(value));
    const rival = others.find(({ value }) => !sameData(dig(value, "spec"), dig(match!.value, "spec")));
    if (rival) {
      const message = `${describeObject(identity)} is stored in two forms, here and in ${match!.source.name}`;
      throw rival.get("metadata", "name").error("ambiguous", message, "give --old only the one that the cluster has");
    }
    if (match && identityOf(match.value).version !== "v1") {
      const hint = "save it as the cluster has it: kubectl get crd NAME -o yaml";
      throw match.get("apiVersion").error("usage", `a stored CRD must be given as ${CRD_GROUP}/v1`, hint);
    }
    return match || this.holdsCrds ? this.note(identity, match) : undefined;
  }

  private note(wanted: Identity, match: YamlNode | undefined): DataMap | undefined {
    if (match) this.wasUsed = true;
    else this.missed.add(dataKey({ ...wanted }));
    return match?.value as DataMap | undefined;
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
