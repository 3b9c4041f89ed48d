import { diagnostic, isError, KwhenError, throwFirstError, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../base/diagnostics/limits.js";
import { fileAndLine, type Source } from "../../base/diagnostics/source.js";
import { slipOf, type Hint, type Suggestion } from "../../base/diagnostics/suggest.js";
import { listSome } from "../../base/diagnostics/wording.js";
import { groupBy } from "../../base/values/group-by.js";
import { sameData } from "../../base/values/identity.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { refuseBlank } from "../../base/yaml/objects.js";
import {
  describeObject,
  identityOf,
  namespaceOf,
  type GroupKind,
  type ObjectName,
} from "../../kubernetes/object-name.js";
import type { RuleDocument } from "../../rules/document.js";
import { withLibraries } from "../../rules/library.js";
import { loadFiles, refuseProblems, type LibraryOptions, type RuleFile } from "../../rules/load.js";
import type { Loaded } from "../../rules/loader.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import type { RuleKind, Tool } from "../../rules/tool.js";
import { areAlike, closestTo, describePlaces, nearestOf, undecided } from "./nearest.js";

export interface ManifestOptions extends LimitOptions, LibraryOptions, PlaceholderOptions {}

export function nameOfObject(object: unknown): ObjectName {
  const { group, kind, name } = identityOf(object);
  return { group, kind, name, namespace: namespaceOf(object) };
}

const kindKeyOf = ({ group, kind }: GroupKind): string => `${group}/${kind}`;
const keyOf = ({ group, kind, namespace, name }: ObjectName): string => JSON.stringify([group, kind, namespace, name]);

/** An object that is given twice counts once. Two that differ cannot both be meant. */
export function onlyOne([first, ...others]: readonly YamlNode[]): YamlNode | undefined {
  const other = others.find(({ value }) => !sameData(value, first!.value));
  if (!other) return first;

  const message = `${describeObject(nameOfObject(other.value))} is also at ${fileAndLine(first!.span)}, and the two differ`;
  throw other.get("metadata", "name").error("duplicate-object", message, "leave one of them out");
}

export function missingObject(name: ObjectName, reference: YamlNode, hint: Hint): KwhenError {
  return reference.error("missing-object", `${describeObject(name)} is not among the inputs`, hint);
}

export function noneAmongInputs(kind: string, hint: string): KwhenError {
  return new KwhenError("empty", `there is no ${kind} among the inputs`, { hint });
}

const MOST_NAMES = 12;

/** It raises only a problem that any rule may depend on. `Manifests` keeps the others, file by file. */
export function loadManifests(sources: readonly Source[], tool: Tool, options: ManifestOptions): RuleFile[] {
  sources.forEach(refuseBlank);
  const files = loadFiles(sources, {
    tools: withLibraries([tool]),
    limits: limitsOf(options),
    libraries: options.libraries,
    placeholders: options.placeholders ?? {},
  });
  refuseProblems(
    files.filter(({ documents }, index) => index >= sources.length || documents.some(({ kind }) => kind.isShared)),
  );
  return files;
}

/** The objects of some files, in any order. They keep their places, so that a mistake in one can be shown. */
export class Manifests {
  /** What keeps each file from being read as it was meant. */
  readonly errorsByFile: readonly (readonly Diagnostic[])[];
  private readonly errors = new Map<YamlNode, readonly Diagnostic[]>();
  private readonly chosenAmong = new Set<readonly YamlNode[]>();
  private readonly byName: Map<string, YamlNode[]>;
  private readonly byKind: Map<string, YamlNode[][]>;
  private readonly documents: Map<YamlNode, RuleDocument>;

  /** Only the objects that `isWanted` takes count. */
  constructor(loaded: readonly Loaded[], isWanted = (_object: YamlNode): boolean => true) {
    const objects = loaded.flatMap((one) => one.objects).filter(isWanted);
    this.byName = groupBy(objects, ({ value }) => keyOf(nameOfObject(value)));
    this.byKind = groupBy([...this.byName.values()], ([first]) => kindKeyOf(identityOf(first!.value)));
    this.documents = new Map(loaded.flatMap(({ documents }) => documents.map((document) => [document.node, document])));
    this.errorsByFile = loaded.map(({ problems }) => problems.filter(isError));
    for (const [index, errors] of this.errorsByFile.entries()) {
      if (errors.length > 0) for (const object of loaded[index]!.objects) this.errors.set(object, errors);
    }
  }

  /** Raises the first problem in any file. */
  static read(sources: readonly Source[], tool: Tool, options: ManifestOptions): Manifests {
    const manifests = new Manifests(loadManifests(sources, tool, options));
    throwFirstError(manifests.errorsByFile.flat());
    return manifests;
  }

  /** Those of the object's file. */
  errorsAround(object: YamlNode): readonly Diagnostic[] {
    return this.errors.get(object) ?? [];
  }

  /** The object, unless its file has an error. */
  intact(object: YamlNode): YamlNode {
    throwFirstError(this.errorsAround(object));
    return object;
  }

  hasKindOf({ kinds }: Tool): boolean {
    return kinds.some((kind) => this.allOfKind(kind).length > 0);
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
    return this.allOfKind(kind).map((copies) => this.intact(onlyOne(copies)!));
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

  /** The one of some objects that `reference` means. Throws if their places do not decide. */
  choose(objects: readonly YamlNode[], reference: YamlNode): YamlNode {
    const found = nearestOf(objects, reference);
    if (!found) throw undecided(closestTo(objects, reference), reference);
    if (objects.length > 1 && !areAlike(objects)) this.chosenAmong.add(objects);
    return this.intact(found);
  }

  /** A note for each name that was resolved by its place so far. */
  get choices(): Diagnostic[] {
    return [...this.chosenAmong].map((objects) => {
      const message = `${describePlaces(objects)}, and they differ: what refers to it gets the one in its own file, or else its folder`;
      return diagnostic("info", "same-name", message);
    });
  }

  /** An object that must be there. If it is not, the error points at `reference`. */
  require(name: ObjectName, reference: YamlNode): YamlNode {
    const named = this.named(name);
    if (named.length > 0) return this.choose(named, reference);
    const others = this.allOfKind(name).map(([first]) => describeObject(nameOfObject(first!.value)));
    const hint = others.length > 0 ? `they hold ${listSome(others, MOST_NAMES)}` : "name its file too";
    throw missingObject(name, reference, this.slipOf(name) ?? hint);
  }
}
