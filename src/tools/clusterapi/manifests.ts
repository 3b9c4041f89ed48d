import { KwhenError } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../base/diagnostics/limits.js";
import { fileAndLine, type Source } from "../../base/diagnostics/source.js";
import { slipOf, type Hint, type Suggestion } from "../../base/diagnostics/suggest.js";
import { groupBy } from "../../base/values/data.js";
import { sameData } from "../../base/values/identity.js";
import type { YamlNode } from "../../base/yaml/node.js";
import {
  describeObject,
  identityOf,
  namespaceOf,
  type GroupKind,
  type ObjectName,
} from "../../kubernetes/object-name.js";
import type { RuleDocument } from "../../rules/document.js";
import { withLibraries } from "../../rules/library.js";
import { requireFiles, type LibraryOptions, type Loaded } from "../../rules/load.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import type { RuleKind, Tool } from "../../rules/tool.js";

export interface ManifestOptions extends LimitOptions, LibraryOptions, PlaceholderOptions {}

export function nameOfObject(object: unknown): ObjectName {
  const { group, kind, name } = identityOf(object);
  return { group, kind, name, namespace: namespaceOf(object) };
}

const kindKeyOf = ({ group, kind }: GroupKind): string => `${group}/${kind}`;
const keyOf = ({ group, kind, namespace, name }: ObjectName): string => JSON.stringify([group, kind, namespace, name]);

/** An object that is given twice counts once. Two that differ cannot both be meant. */
function onlyOne([first, ...others]: readonly YamlNode[]): YamlNode | undefined {
  const other = others.find(({ value }) => !sameData(value, first!.value));
  if (!other) return first;

  const message = `${describeObject(nameOfObject(other.value))} is also at ${fileAndLine(first!.span)}, and the two differ`;
  throw other.get("metadata", "name").error("duplicate-object", message, "leave one of them out");
}

/** Of several that differ, the one in the file of `from`. Undefined if that does not decide. */
export function nearestOf(objects: readonly YamlNode[], from: YamlNode): YamlNode | undefined {
  const beside = objects.filter(({ source }) => source.name === from.source.name);
  const [first, ...others] = beside.length > 0 ? beside : objects;
  return others.every(({ value }) => sameData(value, first!.value)) ? first : undefined;
}

export function missingObject(name: ObjectName, reference: YamlNode, hint: Hint): KwhenError {
  return reference.error("missing-object", `${describeObject(name)} is not among the inputs`, hint);
}

export function noneAmongInputs(kind: string, hint: string): KwhenError {
  return new KwhenError("empty", `there is no ${kind} among the inputs`, { hint });
}

/** The objects of some files, in any order. They keep their places, so that a mistake in one can be shown. */
export class Manifests {
  private readonly byName: Map<string, YamlNode[]>;
  private readonly byKind: Map<string, YamlNode[][]>;
  private readonly documents: Map<YamlNode, RuleDocument>;

  /** Only the objects that `isWanted` takes count. */
  constructor(loaded: readonly Loaded[], isWanted = (_object: YamlNode): boolean => true) {
    const objects = loaded.flatMap((one) => one.objects).filter(isWanted);
    this.byName = groupBy(objects, ({ value }) => keyOf(nameOfObject(value)));
    this.byKind = groupBy([...this.byName.values()], ([first]) => kindKeyOf(identityOf(first!.value)));
    this.documents = new Map(loaded.flatMap(({ documents }) => documents.map((document) => [document.node, document])));
  }

  static read(sources: readonly Source[], tool: Tool, options: ManifestOptions): Manifests {
    const settings = {
      limits: limitsOf(options),
      libraries: options.libraries,
      placeholders: options.placeholders ?? {},
    };
    return new Manifests(requireFiles(sources, withLibraries([tool]), settings));
  }

  /** For an object of one of the tool's kinds. */
  documentOf<Value>(object: YamlNode, _kind: RuleKind<Value>): RuleDocument<Value> {
    return this.documents.get(object) as RuleDocument<Value>;
  }

  documentsOf<Value>(kind: RuleKind<Value>): RuleDocument<Value>[] {
    return this.ofKind(kind).map((object) => this.documentOf(object, kind));
  }

  /** In the order written, with all that share a name. */
  allOfKind(kind: GroupKind): YamlNode[][] {
    return this.byKind.get(kindKeyOf(kind)) ?? [];
  }

  /** In the order written. */
  ofKind(kind: GroupKind): YamlNode[] {
    return this.allOfKind(kind).map((copies) => onlyOne(copies)!);
  }

  /** All that have this name. A repository may hold several releases of one object. */
  named(name: ObjectName): readonly YamlNode[] {
    return this.byName.get(keyOf(name)) ?? [];
  }

  find(name: ObjectName): YamlNode | undefined {
    return onlyOne(this.named(name));
  }

  /** The name in that kind and namespace which was probably meant. */
  slipOf({ name, namespace, ...kind }: ObjectName): Suggestion | undefined {
    const others = this.allOfKind(kind).map(([first]) => nameOfObject(first!.value));
    return slipOf(
      name,
      others.flatMap((other) => (other.namespace === namespace ? other.name : [])),
    );
  }

  /** An object that must be there. If it is not, the error points at `reference`. */
  require(name: ObjectName, reference: YamlNode): YamlNode {
    const found = this.find(name);
    if (found) return found;
    const others = this.ofKind(name).map(({ value }) => describeObject(nameOfObject(value)));
    const hint = others.length > 0 ? `they hold ${others.join(", ")}` : "name its file too";
    throw missingObject(name, reference, this.slipOf(name) ?? hint);
  }
}
