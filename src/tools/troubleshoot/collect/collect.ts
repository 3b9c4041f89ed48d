// Runs specs against a live cluster, and saves what they read.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { fileAndLine, toSources, type Source } from "../../../base/diagnostics/source.js";
import { SERVER_VERSION_FILE, withDocuments, type Documents } from "../../../eval/documents.js";
import { RECORD_FILE } from "../../../sources/bundle-files.js";
import { fingerprint, RECORD_FORMAT, type CollectionRecord } from "../../../sources/collected-record.js";
import { CollectedDocuments } from "../../../sources/collected.js";
import { treeOf } from "../../../sources/memory.js";
import { NOTHING_TO_LOAD } from "../../../sources/store.js";
import { itemsOf, loadSpecs, notesOn, ruleOf, runItems, type AnalyzeOptions } from "../analyze.js";
import type { SpecItem } from "../check.js";
import { findInstaller } from "../installer.js";
import type { AnalysisResult } from "../result.js";
import { renderSources } from "../templating/render.js";
import { readCollectors } from "./collectors.js";
import { asJson, layOut } from "./layout.js";
import { recording, type Readings } from "./recorder.js";
import { Redactor } from "./redact.js";

export interface CollectOptions extends Omit<AnalyzeOptions, "explain"> {
  /** The path of the `.tar.gz` to write. */
  readonly to: string;
}

export interface CollectResult {
  readonly archive: string;
  /** Each list, with the number of its objects, and each other file. */
  readonly saved: readonly { readonly what: string; readonly objects?: number }[];
  /** Why the bundle cannot answer some of the rules. They will give errors. */
  readonly missing: readonly string[];
  readonly notes: readonly string[];
  /** How many values were left out because they may be secret. */
  readonly hiddenValues: number;
}

function summarize({ kinds, lists, files, globs }: Readings): Pick<CollectResult, "saved" | "missing"> {
  const gaps = [...lists.values()].map(({ gap }) => gap);
  const answers = [...kinds.values(), ...gaps, ...files.values(), ...globs.values()];
  const saved = [
    ...[...lists].flatMap(([what, { batches, gap }]) =>
      gap ? [] : { what, objects: batches.reduce((sum, batch) => sum + batch.read().length, 0) },
    ),
    ...[...files].flatMap(([what, source]) => (source && !(source instanceof KwhenError) ? { what } : [])),
  ];
  const failures = answers.filter((answer) => answer instanceof KwhenError);
  return { saved, missing: [...new Set(failures.map(({ message }) => message))] };
}

/** The verdicts, and the outcomes that gave them. A message may well differ, where it shows a secret. */
function verdictsOf({ results }: { results: readonly AnalysisResult[] }): string {
  return results.map(({ status, line, column }) => `${status}:${line}:${column}`).join();
}

/** The items whose verdicts change when the secrets are gone. */
async function findAffected(
  items: readonly SpecItem[],
  cluster: Documents,
  files: ReadonlyMap<string, string>,
  options: AnalyzeOptions,
): Promise<Set<SpecItem>> {
  const limits = limitsOf(options);
  const bundle = new CollectedDocuments("", treeOf(Object.fromEntries(files), limits), NOTHING_TO_LOAD, limits);
  const affected = new Set<SpecItem>();
  for (const item of items) {
    const [live, saved] = [await runItems([item], cluster, options), await runItems([item], bundle, options)];
    if (verdictsOf(live) !== verdictsOf(saved)) affected.add(item);
  }
  return affected;
}

function describeAffected({ node }: SpecItem): string {
  return `the verdict of the analyzer at ${fileAndLine(node.span)} depends on a secret, which is not saved`;
}

/**
 * Saves what Troubleshoot specs read from a cluster, without its secrets, so that `analyze` gives the same results on
 * the archive. What could not be read is saved as an error.
 */
export async function collect(
  specs: string | readonly (string | Source)[],
  cluster: Documents,
  options: CollectOptions,
): Promise<CollectResult> {
  if (cluster.sourceType !== "cluster") {
    throw new KwhenError("usage", `${cluster.name} is not a live cluster`, { hint: "open one with `openCluster`" });
  }
  const { checkDestination, writeArchive } = await import("./archive.js");
  checkDestination(options.to);
  const { documents, readings } = recording(cluster);
  const found = loadSpecs(await renderSources(toSources(specs, "(spec)"), () => documents, options), options);
  const [items, { wantInstaller, foreign }] = [itemsOf(found), readCollectors(found)];
  if (items.length === 0 && !wantInstaller) {
    throw new KwhenError("nothing-to-check", "the specs have no analyzer and no `kurlSpec` collector", {
      hint: "kwhen saves what analyzers read; other collectors need Troubleshoot's `support-bundle`",
    });
  }

  const version = await withDocuments(documents, () => {
    if (wantInstaller) attempt(() => findInstaller(documents));
    return { failure: attempt(() => void documents.file(SERVER_VERSION_FILE)) };
  });
  await runItems(items, documents, options);
  const { saved, missing } = summarize(readings);
  // A bundle of nothing but errors must not take the place of an earlier one.
  if (saved.length === 0) throw version.failure;

  const redactor = new Redactor();
  const { files, record } = layOut(readings, redactor);
  const collectedAt = cluster.collectedAt().toString();
  const vouchFor = (unaffected: readonly SpecItem[]): void => {
    const unaffectedRules = unaffected.map((item) => fingerprint(ruleOf(item, options)));
    const whole: CollectionRecord = { format: RECORD_FORMAT, collectedAt, ...record, unaffectedRules };
    files.set(RECORD_FILE, asJson(whole));
  };
  vouchFor(items);
  const affected = redactor.count > 0 ? await findAffected(items, cluster, files, options) : new Set<SpecItem>();
  vouchFor(items.filter((item) => !affected.has(item)));

  await writeArchive(options.to, files, new Date(collectedAt));
  return {
    archive: options.to,
    saved,
    missing: [...missing, ...[...affected].map(describeAffected)],
    notes: [
      ...(foreign.length > 0 ? [`kwhen does not run these collectors: ${foreign.join(", ")}`] : []),
      ...notesOn(found).map(({ span, message }) => `${fileAndLine(span!)}: ${message}`),
    ],
    hiddenValues: redactor.count,
  };
}
