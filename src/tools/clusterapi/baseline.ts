// The objects as they were: those of the baseline, and from the inputs what the baseline does not speak of.
import { diagnostic, KwhenError, throwFirstError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { GroupKind } from "../../kubernetes/object-name.js";
import type { RuleFile } from "../../rules/load.js";
import type { RuleKind, Tool } from "../../rules/tool.js";
import { loadManifests, Manifests, nameOfObject, type ManifestOptions } from "./manifests.js";
import { areAlike, describePlaces } from "./nearest.js";

export interface Sides {
  readonly now: Manifests;
  readonly before: Manifests;
  /** The baseline's own objects. */
  readonly baseline: Manifests;
  /** Those of them that the inputs lack. */
  readonly gone: readonly YamlNode[];
  readonly diagnostics: readonly Diagnostic[];
}

export function uselessBaseline(message: string): KwhenError {
  const hint = "name the earlier version of the files, with the same names, namespaces and placeholders in them";
  return new KwhenError("empty", message, { hint });
}

/** If the baseline has any object of one of the `listedKinds`, it has all that there were, so one can come or go. */
export function readSides(
  sources: readonly Source[],
  oldSources: readonly Source[],
  tool: Tool,
  listedKinds: readonly RuleKind[],
  options: ManifestOptions,
): Sides {
  const files = loadManifests(sources, tool, options);
  const now = new Manifests(files);
  const baseline = new Manifests(loadManifests(oldSources, tool, { ...options, libraries: [] }));
  const listed = listedKinds.filter((kind) => baseline.allOfKind(kind).length > 0);
  const isListed = (name: GroupKind): boolean =>
    listed.some(({ group, kind }) => group === name.group && kind === name.kind);
  const isReplaced = ({ value }: YamlNode): boolean => {
    const name = nameOfObject(value);
    return isListed(name) || baseline.named(name).length > 0;
  };
  const replaced = files.flatMap(({ objects }) => objects.filter(isReplaced));
  if (replaced.length === 0 && !baseline.hasKindOf(tool)) {
    throwFirstError(baseline.errorsByFile.flat());
    throw uselessBaseline("the baseline holds nothing that the inputs have");
  }

  // A run shares all the libraries in its files, so a file with a replaced one is left out.
  const isKept = ({ documents }: RuleFile): boolean =>
    !documents.some(({ kind, node }) => kind.isShared && isReplaced(node));
  const [kept, libraries] = [files.slice(0, sources.length), files.slice(sources.length)].map((some) =>
    some.filter(isKept).map(({ source }) => source),
  );
  const oldFiles = loadManifests([...oldSources, ...kept!], tool, { ...options, libraries });
  const own = new Set(oldFiles.slice(0, oldSources.length).flatMap(({ objects }) => objects));
  const before = new Manifests(oldFiles, (object) => own.has(object) || !isReplaced(object));

  const diagnostics = [...new Set(replaced.map(({ value }) => now.named(nameOfObject(value))))].flatMap((namesakes) => {
    const name = nameOfObject(namesakes[0]!.value);
    const old = baseline.named(name);
    if (isListed(name) || old.length !== 1 || areAlike(namesakes)) return [];
    const message = `${describePlaces(namesakes)}, and they differ, but all are compared with this one`;
    return diagnostic("warning", "duplicate-object", message, { span: old[0]!.get("metadata", "name").span });
  });
  const gone = [...own].filter(({ value }) => now.named(nameOfObject(value)).length === 0);
  return { now, before, baseline, gone, diagnostics };
}

interface Paired<Item> {
  readonly key: string;
  readonly before: Item | undefined;
  readonly after: Item | undefined;
}

/** In the new order, and then those that are gone. */
export function pairBy<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Paired<Item>[] {
  const [olds, news] = [before, after].map((side) => new Map(side.map((item) => [keyOf(item), item])));
  const keys = new Set([...news!.keys(), ...olds!.keys()]);
  return [...keys].map((key) => ({ key, before: olds!.get(key), after: news!.get(key) }));
}
