// Runs specs against a live cluster, and saves what they read.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { fileAndLine, toSources, type Source } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { pointsAtSecret } from "../../../base/secrets/secret-places.js";
import { copyData, dig } from "../../../base/values/data.js";
import { SERVER_VERSION_FILE, withDocuments, type Documents } from "../../../eval/documents.js";
import { RECORD_FILE } from "../../../sources/bundle-files.js";
import { fingerprint, type CollectionRecord } from "../../../sources/collected-record.js";
import { CollectedDocuments } from "../../../sources/collected.js";
import { runsCollectors, type Collector } from "../../../sources/collectors.js";
import { treeOf } from "../../../sources/memory.js";
import { NOTHING_TO_LOAD } from "../../../sources/store.js";
import { itemsOf, loadSpecs, notesOn, ruleOf, runItems, type AnalyzeOptions } from "../analyze.js";
import type { SpecItem } from "../check.js";
import { collectorsOf } from "../collectors/running.js";
import { findInstaller } from "../installer.js";
import { maskSecrets } from "../templating/given-secrets.js";
import type { RenderedFiles } from "../templating/partly-rendered.js";
import { worksWithPassword } from "../templating/passwords.js";
import { passwordsAmong, renderSources } from "../templating/render.js";
import { readCollectors } from "./collectors.js";
import { asJson, layOut } from "./layout.js";
import { recording, type Readings } from "./recorder.js";
import { findDifference } from "./verify.js";

export interface CollectOptions extends Omit<AnalyzeOptions, "explain"> {
  /** The path of the `.tar.gz` to write. */
  readonly to: string;
  /** Save all of each object but its secrets, and not only the parts that the rules read. */
  readonly wholeObjects?: boolean | undefined;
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

function summarize({ kinds, lists, files, globs }: Readings): Pick<CollectResult, "saved"> & { missing: string[] } {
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

/** What the `kurlSpec` collector saves: all the settings of the newest Installer. */
function readInstaller(documents: Documents): void {
  copyData(dig(findInstaller(documents)?.installer, "spec"));
}

/** A secret could be guessed from the fingerprint of a rule that was given one, so that rule gets none. */
function fingerprintsOf(items: readonly SpecItem[], options: CollectOptions): string[] {
  if (maskSecrets(options.variables).secrets.length > 0) return [];
  return items.filter(({ node }) => !pointsAtSecret(node.span)).map((item) => fingerprint(ruleOf(item, options)));
}

/**
 * Saves what Troubleshoot specs read from a cluster, without its secrets, so that `analyze` gives the same results on
 * the archive. What could not be read is saved as an error.
 */
export async function collect(
  specs: string | readonly (string | Source)[],
  live: Documents,
  options: CollectOptions,
): Promise<CollectResult> {
  if (live.sourceType !== "cluster") {
    throw new KwhenError("usage", `${live.name} is not a live cluster`, { hint: "open one with `openCluster`" });
  }
  const { checkDestination, writeArchive } = await import("./archive.js");
  checkDestination(options.to);
  const { wholeObjects = false } = options;
  // The specs are rendered from what is recorded, and only then are their collectors known.
  let collectors: readonly Collector[] = [];
  const cluster = runsCollectors(live) ? live.withCollectors(() => collectors) : live;
  const given = toSources(specs, "(spec)");
  const { documents, readings } = recording(cluster, wholeObjects, await passwordsAmong(given, options));
  const render = (on: Documents): Promise<RenderedFiles> => renderSources(given, () => on, options);
  const found = loadSpecs(await render(documents), { ...options, source: () => cluster });
  collectors = collectorsOf(found);
  const [written, { wantInstaller, foreign }] = [itemsOf(found), readCollectors(found)];
  // What such an analyzer reads, and the name that it asks for, may be the password.
  const withheld = written.filter(({ node, isExcluded }) => !isExcluded && worksWithPassword(node));
  const items = written.filter((item) => !withheld.includes(item));

  const version = await withDocuments(documents, () => {
    if (wantInstaller) attempt(() => readInstaller(documents));
    return { failure: attempt(() => void documents.file(SERVER_VERSION_FILE)) };
  });
  // The cluster fetches first, because a list of all namespaces takes the place of those that were fetched before it.
  await runItems(items, cluster, options);
  const { results } = await runItems(items, documents, options);
  const { saved, missing } = summarize(readings);
  for (const { title, error } of results) {
    if (error?.code !== "limit") continue;
    missing.push(`${quote(title)} stopped before it had read all its data: ${error.message}`);
  }
  for (const { node } of withheld) {
    missing.push(`the analyzer at ${fileAndLine(node.span)} is given a password, so nothing is saved for it`);
  }
  // A bundle of nothing but errors must not take the place of an earlier one.
  if (saved.length === 0) throw version.failure;

  const { files, links, record, hiddenValues } = layOut(readings, wholeObjects);
  const collectedAt = cluster.collectedAt().toString();
  const vouchFor = (unaffected: readonly SpecItem[]): void => {
    const unaffectedRules = fingerprintsOf(unaffected, options);
    files.set(RECORD_FILE, asJson({ ...record, collectedAt, unaffectedRules } satisfies CollectionRecord));
  };
  vouchFor(items);
  const limits = limitsOf(options);
  const bundle = new CollectedDocuments(options.to, treeOf(Object.fromEntries(files), limits), NOTHING_TO_LOAD, limits);
  await render(bundle).catch((error: unknown) => {
    if (!(error instanceof KwhenError)) throw error;
    missing.push(`the specs cannot be rendered from the bundle: ${error.message}`);
  });
  const unaffected: SpecItem[] = [];
  for (const item of items) {
    const difference = await findDifference(item, { cluster, recorded: documents, bundle }, options);
    if (difference) missing.push(difference);
    else unaffected.push(item);
  }
  vouchFor(unaffected);

  await writeArchive(options.to, files, links, new Date(collectedAt));
  return {
    archive: options.to,
    saved,
    missing,
    notes: [
      ...(foreign.length > 0 ? [`kwhen does not run these collectors: ${foreign.join(", ")}`] : []),
      ...notesOn(found).map(({ span, message }) => `${fileAndLine(span!)}: ${message}`),
    ],
    hiddenValues,
  };
}
