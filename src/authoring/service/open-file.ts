// A file as the editor has it, read as lint reads it, with what it needs from the files around it.
import type { Source } from "../../base/diagnostics/source.js";
import { lazy } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { Schemas } from "../../kubernetes/schemas.js";
import type { RuleDocument } from "../../rules/document.js";
import { loadFiles, type LoadSettings, type RuleFile } from "../../rules/load.js";
import type { Described } from "../../rules/reader.js";
import type { Check } from "../../tools/troubleshoot/check.js";
import { lintSettings } from "../lint/lint-file.js";
import { specIn, type LintedAnalyzer } from "../lint/model.js";
import { companionsOf, crdsIn, librariesOf, type WorkspaceWithTools } from "./workspace.js";

type PlacedCheck = Check & Pick<LintedAnalyzer, "masks" | "readWith">;

export function checksIn(document: RuleDocument): PlacedCheck[] {
  const { masks, settings: readWith } = document;
  return (specIn(document)?.items ?? []).flatMap(({ check }) => (check ? { ...check, masks, readWith } : []));
}

export interface OpenFile {
  readonly source: Source;
  readonly workspace: WorkspaceWithTools;
  readonly rules: RuleFile;
  readonly settings: LoadSettings;
  /** Those of the workspace that it was read with. */
  readonly others: readonly RuleFile[];
  /** What a map in one of its documents may have. */
  fieldsOf(map: YamlNode): Readonly<Record<string, Described>>;
  /** The analyzer of a spec that a value is in. */
  checkAround(node: YamlNode | undefined): PlacedCheck | undefined;
}

export const ancestorsOf = (node: YamlNode | undefined): YamlNode[] =>
  node ? [node, ...ancestorsOf(node.parent)] : [];

/** A value and all that is in it, in the order of the file. An alias is followed once. */
export function* nodesIn(node: YamlNode, seen = new Set<unknown>()): Generator<YamlNode> {
  yield node;
  if (seen.has(node.value)) return;
  seen.add(node.value);
  for (const child of [...node.fields(), ...node.items()]) yield* nodesIn(child, seen);
}

export function openFile(source: Source, workspace: WorkspaceWithTools): OpenFile {
  const declared = new Map<unknown, Record<string, Described>>();
  const inputs = (): unknown[] => [...rules.objects.map(({ value }) => value), ...crdsIn(workspace, source)];
  const settings: LoadSettings = {
    ...lintSettings(workspace.tools, { ...workspace, libraries: librariesOf(workspace, source) }),
    kinds: new Schemas({ inputs, source: () => workspace.documents }),
    onFields({ value }, fields) {
      if (value) declared.set(value, { ...declared.get(value), ...fields });
    },
  };
  const [rules, ...others] = loadFiles([source, ...companionsOf(workspace, source)], settings) as [
    RuleFile,
    ...RuleFile[],
  ];
  const checks = lazy(() => new Map(rules.documents.flatMap(checksIn).map((check) => [check.node.value, check])));
  // Collectors hold no sites, and are read only when somebody asks for them.
  const readAll = lazy(() => [rules.sites(), rules.documents.map((document) => specIn(document)?.collectors())]);
  return {
    source,
    workspace,
    rules,
    settings,
    others,
    fieldsOf({ value }) {
      readAll();
      return declared.get(value) ?? {};
    },
    checkAround: (node) => ancestorsOf(node).flatMap(({ value }) => (value ? checks().get(value) : undefined) ?? [])[0],
  };
}
