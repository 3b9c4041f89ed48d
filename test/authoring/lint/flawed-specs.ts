// Specs with mistakes in them, in the forms that a file may have, and what must hold when they are fixed.
import assert from "node:assert/strict";
import fc from "fast-check";
import { lintAndFix } from "../../../src/authoring/lint/fix/fix.js";
import { lint } from "../../../src/authoring/lint/lint.js";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { parseDocuments } from "../../../src/base/yaml/parse.js";
import { specOf } from "./support.js";

const inSecret = (spec) =>
  `apiVersion: v1\nkind: Secret\nstringData:\n  preflight.yaml: |\n${spec.replaceAll(/^(?=.)/gm, "    ")}`;
export const asJson = (spec) => JSON.stringify(parseDocuments({ name: "spec", text: spec }).documents[0], null, 2);

/** Each keeps a spec's text, but for JSON. */
export const FORMS = {
  plain: (spec) => spec,
  CRLF: (spec) => spec.replaceAll("\n", "\r\n"),
  "a Secret": inSecret,
  "a Secret with CRLF": (spec) => inSecret(spec).replaceAll("\n", "\r\n"),
  "a chart": (spec) => `{{- if .Values.on }}\n${inSecret(`# {{ .Values.note }}\n${spec}`)}type: Opaque\n{{- end }}\n`,
};

const CONDITIONS = {
  clusterVersion: ["< 1.27", "1.26 - 1.30", ">= 1.26, < 1.30", "^1.27", "1.28", "version < 1.2 or version > 1.30"],
  nodeResources: ["count() < 2 or count() > 3", "count()!=3", "min(memoryCapacity) \u2264 8Gi", "< 2 or > 5", "true"],
  distribution: ["eks or gke", "!= minikube", "== eks or == aks", "any(. == \u2018eks\u2019)"],
};

const SCALARS = [
  (text) => text,
  (text) => JSON.stringify(text),
  (text) => `'${text}' # note`,
  (text) => `>-\n          ${text.replace(" ", "\n          ")}`,
  (text) => `|\n          ${text}`,
];

const LAYOUTS = [
  (when, write) => `    - fail:\n        when: ${write(when)}\n        message: Wrong # note`,
  (when, write) => `    - warn:\n        message: |\n          Wrong\n\n        when: ${write(when)}`,
  (when, write) => `    - fail:\n      when: ${write(when)}\n      message: Wrong`,
  (when) => `    - {warn: {when: "${when}", message: 404}} # note`,
];

const analyzer = fc.constantFrom(...Object.entries(CONDITIONS)).chain(([kind, conditions]) => {
  const outcome = fc
    .tuple(fc.constantFrom(...LAYOUTS), fc.constantFrom(...conditions), fc.constantFrom(...SCALARS))
    .map(([layout, when, write]) => layout(when, write));
  const outcomes = fc.array(outcome, { minLength: 1, maxLength: 2 });
  return outcomes.map((items) => `- ${kind}:\n    outcomes:\n${items.join("\n")}`);
});

/** Leaves out the third letter of one word. */
function slipIn(text, choice) {
  const words = [...text.matchAll(/[a-zA-Z]{4,}/g)];
  const at = words[choice % words.length].index + 2;
  return text.slice(0, at) + text.slice(at + 1);
}

function asJsonIfYaml(spec) {
  const json = attempt(() => asJson(spec));
  return json instanceof KwhenError ? spec : json;
}

export const flawedSpec = fc
  .tuple(
    fc.array(analyzer, { minLength: 1, maxLength: 2 }),
    fc.array(fc.noBias(fc.nat(1000)), { maxLength: 3 }),
    fc.constantFrom(...Object.values(FORMS), asJsonIfYaml),
  )
  .map(([analyzers, slips, form]) => form(specOf(slips.reduce(slipIn, analyzers.join("\n")))));

const isBroken = ({ diagnostics }) => diagnostics.some(({ code }) => code === "yaml" || code === "not-linted");

function isJson(text) {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Gives the fixed text. */
export function assertSoundFix(text, options) {
  const { changed, remaining } = lintAndFix(text, options);
  const fixed = changed[0]?.text ?? text;
  if (fixed === text) return text;
  const again = lintAndFix(fixed, options);
  assert.deepEqual(again.changed, [], "a second run changes it");
  assert.deepEqual(again.remaining.toJSON(), remaining.toJSON());
  assert.ok(!isBroken(remaining) || isBroken(lint(text, options)), "it no longer loads");
  assert.ok(isJson(fixed) || !isJson(text), "it is no longer JSON");
  return fixed;
}
