// Images in their registries, as seen from inside the cluster or from a host.
import { listSome } from "../../../base/diagnostics/wording.js";
import { setOwn, type DataMap } from "../../../base/values/data.js";
import { compareText } from "../../../base/values/text.js";
import { T } from "../../../eval/types.js";
import { bundlePath } from "../bundle-path.js";
import type { Collected } from "../collected.js";
import { defineAnalyzer } from "../declaration.js";
import { goRecord } from "../go-data.js";
import { readsOnly } from "../in-troubleshoot.js";
import type { WrittenOutcome } from "../outcome.js";
import { comparison, INTEGER } from "../shorthands/families.js";
import type { Subject } from "../subjects.js";
import { hostAnalyzer } from "./host/host-analyzer.js";
import { unlessUnasked } from "./unasked.js";

const names = {
  verified: T.documented(T.count, "Images that exist."),
  missing: T.documented(T.count, "Images that do not."),
  errors: T.documented(T.count, "Images that could not be checked. They count nowhere else."),
};

const COMMON = {
  kind: "registryImages",
  inTroubleshoot: readsOnly("missing > 0", "WORD OP WORD"),
  doc: "Counts the images that the collector found in their registries.",
  example: `outcomes:
  - fail: {when: missing > 0, message: An image is missing}
  - warn: {when: errors > 0, message: An image could not be checked}
  - pass: {message: All images are there}`,
  rules: {
    names,
    shorthand: comparison({ subjects: Object.keys(names), operand: INTEGER }),
    lint: { hasIndependentNames: true },
  },
};

function summarize(saved: Collected): Record<"Verified" | "Missing" | "Errors", string[]> & DataMap {
  const lists = { Verified: [] as string[], Missing: [] as string[], Errors: [] as string[] };
  const UnverifiedReasons: DataMap = {};
  for (const [name, image] of saved
    .required()
    .entries("images")
    .sort(([a], [b]) => compareText(a, b))) {
    const error = image.text("error");
    const list = error ? "Errors" : image.boolean("exists") ? "Verified" : "Missing";
    lists[list].push(name);
    if (list !== "Verified") setOwn(UnverifiedReasons, name, error || "image not found in registry");
  }
  return { ...lists, UnverifiedReasons };
}

function imagesSubject(saved: Collected, outcomes: readonly WrittenOutcome[]): Subject {
  const summary = summarize(saved);
  const counts = { verified: summary.Verified.length, missing: summary.Missing.length, errors: summary.Errors.length };
  const lack = `${listSome(summary.Errors, 3)} could not be checked`;
  return {
    facts: { names: counts },
    data: () => goRecord("RegistryImagesSummary", summary),
    finish: (result) =>
      counts.errors > 0 && counts.missing === 0 ? unlessUnasked(result, outcomes, /errors|verified/i, lack) : result,
  };
}

export const registryImages = defineAnalyzer({
  ...COMMON,
  scope: "cluster",
  title: ({ collectorName }) => collectorName || "images",
  reads: ({ collectorName }) => [`${bundlePath("registry", collectorName || "images")}.json`],
  collector: "registryImages",
  subjects: ({ outcomes }, context) => imagesSubject(context.saved(), outcomes),
});

const texts = T.list(T.text);

export const hostRegistryImages = hostAnalyzer({
  ...COMMON,
  title: "Registry Images",
  file: "registry-images/{images}.json",
  rules: {
    ...COMMON.rules,
    template: T.map({ Verified: texts, Missing: texts, Errors: texts, UnverifiedReasons: T.any }),
    keepsBrokenTemplates: true,
  },
  subjectsIn: ({ json }, { outcomes }) => imagesSubject(json(), outcomes),
});
