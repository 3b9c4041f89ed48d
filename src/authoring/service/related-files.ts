// The files that lint reads beside a class, a Cluster, a PatchSet or a provider's template, of all that a workspace has.
import type { Source } from "../../base/diagnostics/source.js";
import { remembered } from "../../base/values/memo.js";
import { definedBy, identityOf } from "../../kubernetes/object-name.js";
import { loadFile, loadFiles, type RuleFile } from "../../rules/load.js";
import { lintSettings } from "../lint/lint-file.js";
import type { OpenFile } from "./open-file.js";
import { OF_CLUSTER_API, objectsIn, othersOf } from "./workspace.js";

/** To parse a provider's CRDs takes longer than a keystroke may. */
const withoutRules = new WeakMap<Source, RuleFile>();

/** It goes by kinds and not by names, as a name may be a slip, or a placeholder. */
export function relatedFiles({ source, workspace, rules, settings }: OpenFile): RuleFile[] {
  if (!OF_CLUSTER_API.test(source.text)) return [];
  const others = othersOf(workspace, source).filter(({ text }) => OF_CLUSTER_API.test(text));
  const having = (test: (kind: string) => boolean): Source[] =>
    others.filter((file) => objectsIn(file, workspace).some((object) => test(kindAbout(object))));
  const own = new Set(rules.objects.map(({ value }) => kindAbout(value)));
  const isUsed = ({ text }: Source): boolean =>
    [...own].some((kind) => kind === "Cluster" || kind === "PatchSet" || (isTemplate(kind) && text.includes(kind)));
  const classes = having((kind) => kind === "ClusterClass").filter(isUsed);
  const texts = [...(own.has("ClusterClass") ? [source] : []), ...classes].map(({ text }) => text);
  if (texts.length === 0) return [];
  const withRules = new Set([...classes, ...having((kind) => kind === "PatchSet")]);
  const templates = having((kind) => isTemplate(kind) && texts.some((text) => text.includes(kind)));
  const load = (file: Source): RuleFile => loadFile(file, lintSettings(workspace.tools, workspace));
  return [
    ...loadFiles([...withRules], settings),
    ...templates.filter((file) => !withRules.has(file)).map((file) => remembered(withoutRules, file, () => load(file))),
  ];
}

const isTemplate = (kind: string): boolean => kind.endsWith("Template");

/** Its own kind, or that which a CRD defines. */
const kindAbout = (object: unknown): string => definedBy(object)?.kind || identityOf(object).kind;
