import type { Limits } from "../../base/diagnostics/limits.js";
import { locate, type Source } from "../../base/diagnostics/source.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { groupBy } from "../../base/values/data.js";
import { sameData } from "../../base/values/identity.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import {
  describeObject,
  identityOf,
  namespaceOf,
  type GroupKind,
  type ObjectName,
} from "../../kubernetes/object-name.js";

export function nameOfObject(object: unknown): ObjectName {
  const { group, kind, name } = identityOf(object);
  return { group, kind, name, namespace: namespaceOf(object) };
}

export function isOfKind(node: YamlNode, { group, kind }: GroupKind): boolean {
  const found = nameOfObject(node.value);
  return found.kind === kind && found.group === group;
}

const keyOf = ({ group, kind, namespace, name }: ObjectName): string => JSON.stringify([group, kind, namespace, name]);

/** An object that is given twice counts once. Two that differ cannot both be meant. */
function onlyOne([first, ...others]: readonly YamlNode[]): YamlNode | undefined {
  const other = others.find(({ value }) => !sameData(value, first!.value));
  if (!other) return first;
  const { file, line } = locate(first!.span);
  const message = `${describeObject(nameOfObject(other.value))} is also at ${file}:${line}, and the two differ`;
  throw other.get("metadata", "name").error("duplicate-object", message, "leave one of them out");
}

/** The objects of some files, in any order. They keep their places, so that a mistake in one can be shown. */
export class Manifests {
  private readonly byName: Map<string, YamlNode[]>;

  constructor(documents: readonly YamlNode[]) {
    this.byName = groupBy(expandLists(documents), ({ value }) => keyOf(nameOfObject(value)));
  }

  static read(sources: readonly Source[], limits: Limits): Manifests {
    return new Manifests(sources.flatMap((source) => YamlNode.read(source, limits, new Set(["with_items"]))));
  }

  /** In the order written. */
  ofKind(kind: GroupKind): YamlNode[] {
    return [...this.byName.values()].flatMap((copies) => (isOfKind(copies[0]!, kind) ? onlyOne(copies)! : []));
  }

  /** Objects of other kinds are passed over, but a misspelling of a kind that is looked for must not be. */
  refuseMisspelled({ group, kind }: GroupKind): void {
    for (const [node] of this.byName.values()) {
      const found = nameOfObject(node!.value);
      const isInGroup = found.group === group;
      const hint = isInGroup ? didYouMean(found.kind, [kind]) : found.kind === kind && didYouMean(found.group, [group]);
      if (!hint) continue;
      const message = `the group ${quote(found.group)} has no kind ${quote(found.kind)}`;
      throw node!.get(isInGroup ? "kind" : "apiVersion").error("unknown-value", message, hint);
    }
  }

  find(name: ObjectName): YamlNode | undefined {
    return onlyOne(this.byName.get(keyOf(name)) ?? []);
  }

  /** An object that must be there. If it is not, the error points at `reference`. */
  require(name: ObjectName, reference: YamlNode): YamlNode {
    const found = this.find(name);
    if (found) return found;
    const others = this.ofKind(name).map(({ value }) => describeObject(nameOfObject(value)));
    const hint = others.length > 0 ? `they hold ${others.join(", ")}` : "name its file too";
    throw reference.error("missing-object", `${describeObject(name)} is not among the inputs`, hint);
  }
}
