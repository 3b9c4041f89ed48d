// From the collectors that specs have to those that a live cluster runs.
import { attempt, KwhenError, throwFirstError } from "../../../base/diagnostics/error.js";
import { pointsAtSecret } from "../../../base/secrets/secret-places.js";
import { lazy, perObject } from "../../../base/values/memo.js";
import type { Documents } from "../../../eval/documents.js";
import { runsCollectors, type Collector } from "../../../sources/collectors.js";
import { escapeGlob } from "../../../sources/glob.js";
import { splitPath } from "../../../sources/store.js";
import type { Spec } from "../spec.js";
import { worksWithPassword } from "../templating/passwords.js";
import { findUnrendered } from "../templating/unrendered.js";
import type { CollectorDeclaration, CollectorSettings } from "./declaration.js";
import type { WrittenCollector } from "./list.js";
import { COLLECTORS } from "./table.js";

/** Below a setting that a template writes, its files may be anywhere. */
function savedBy({ node, declaration, settings }: WrittenCollector): string[] {
  const texts = Object.entries(settings).flatMap(([key, value]) => {
    if (typeof value !== "string") return [];
    const written = node.get(key);
    return [[key, findUnrendered(written) || worksWithPassword(written) ? "**" : escapeGlob(written.spelling)]];
  });
  return (declaration.saves?.(Object.fromEntries(texts)) ?? []).flatMap(
    (glob) => splitPath(glob.replace(/\*\*.*/s, "**"))?.join("/") ?? [],
  );
}

function toCollector(written: WrittenCollector, ofKind: readonly CollectorSettings[]): Collector {
  const { kind, node, declaration, settings } = written;
  const files = attempt(() => {
    if (!declaration.files) return undefined;
    const template = findUnrendered(node);
    if (template) throw template;
    if (node.fields().some(({ key, span }) => key !== "exclude" && pointsAtSecret(span))) {
      throw new KwhenError("kots-template", `kwhen does not run a \`${kind}\` collector that is given a password`, {
        hint: "its files would show it: test the password in an analyzer's `exclude`",
      });
    }
    throwFirstError(written.problems);
    return declaration.files(settings, ofKind);
  });
  if (files instanceof KwhenError) files.span ??= node.keySpan;
  const rights = files instanceof KwhenError ? [] : (declaration.rights?.(settings) ?? []);
  return { kind, saves: savedBy(written), rights, files };
}

/** As in Troubleshoot, the specs of a run share their collectors, and `clusterResources` is always among them. */
export function collectorsOf(specs: readonly Spec[]): Collector[] {
  const written = specs.flatMap((spec) => spec.collectors()).filter(({ isExcluded }) => !isExcluded);
  const settingsOf = perObject((declaration: CollectorDeclaration) =>
    written.filter((one) => one.declaration === declaration).map(({ settings }) => settings),
  );
  return [
    ...written.map((one) => toCollector(one, settingsOf(one.declaration))),
    { kind: "clusterResources", saves: COLLECTORS.cluster().clusterResources!.saves!({}), rights: [] },
  ];
}

/** A live cluster that also has the files of the specs' collectors. Any other source stays as it is. */
export function withCollectorsOf(specs: readonly Spec[], documents: Documents): Documents {
  return runsCollectors(documents) ? documents.withCollectors(lazy(() => collectorsOf(specs))) : documents;
}
