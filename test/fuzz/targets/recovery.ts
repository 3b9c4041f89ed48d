// Damaged rule files of every tool, through the front end, lint and the language service.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import * as service from "../../../src/authoring/service/index.js";
import { attempt, isError } from "../../../src/base/diagnostics/error.js";
import { CLASS, documents, inSecret, LIBRARY, when } from "../../authoring/service/support.js";
import { words } from "../../base/values/arbitraries.js";
import { mutated } from "../mutate.js";
import { assertInside, limits } from "../target.js";

const SPEC = when(
  "expression",
  `"let n = .metadata.name; restarts(1) > 0 and n | matches('^w')"`,
  "each: resources('Pod')",
);
const WRITTEN = [
  LIBRARY.text,
  CLASS,
  CLASS.replace("name: small", "name: ${NAME}").replace("/spec/a", "${PATH:=/spec/${FIELD}}"),
  inSecret(SPEC),
  inSecret("").replace(/stringData:[^]*/, `data:\n  preflight.yaml: ${btoa(SPEC)}\n`),
  `{{- if .Values.checks }}\n${inSecret(when("clusterVersion", "'< {{ .Values.least }}'"))}{{- else }}\n${SPEC}{{- end }}\n`,
  `apiVersion: v1\nkind: List\nitems:\n  - ${CLASS.replaceAll("\n", "\n    ")}`,
].map((text, index) => ({ name: `written/${index}.yaml`, text }));

const EXAMPLES = fs
  .readdirSync("examples", { recursive: true })
  .toSorted()
  .filter((name) => /\.(?:yaml|tmpl)$/.test(name))
  .map((name) => ({ name, text: fs.readFileSync(path.join("examples", name), "utf8") }))
  .filter(({ text }) => text.length < 3000 && (service.mayMatter(text) || text.includes("ClusterServiceVersion")));

const FILES = [...WRITTEN, ...EXAMPLES];

/** Each changes one line, or one value, so that more of the damage is still YAML. */
const lineEdit = fc.oneof(
  fc.constantFrom(
    () => "",
    (line) => `${line}\n${line}`,
    (line) => `  ${line}`,
    (line) => line.replace("  ", ""),
    (line) => line.replace(/\w:/, ":"),
  ),
  fc
    .oneof(
      words(" null [] {} [null] [[]] 1 -1 true '' __proto__ constructor *x ${A} ${A:="),
      fc.constantFrom(
        "{a: 1}",
        "&x a",
        "'{{ .a }}'",
        "{{ .Values.a }}",
        `repl{{ ConfigOption "a" }}`,
        "'{{repl end }}'",
      ),
    )
    .map((value) => (line) => line.replace(/: .*|:$/, () => `: ${value}`)),
);

const withLinesEdited = (text) =>
  fc.array(fc.tuple(lineEdit, fc.noBias(fc.nat())), { maxLength: 3 }).map((edits) => {
    const lines = text.split("\n");
    for (const [edit, place] of edits) lines[place % lines.length] = edit(lines[place % lines.length]);
    return lines.join("\n");
  });

const TOKENS = `\n \n- \n--- : - [ ] { } ( ) . , ' " # | > &x *x \${ \${A} {{ }} {{repl repl{{ {{end}} {{if let`;

const source = documents();

export const recovery = {
  inputs: fc.oneof(
    ...FILES.map(({ name, text }) =>
      fc.tuple(mutated(withLinesEdited(text), TOKENS), fc.constant(name), fc.noBias(fc.nat()), fc.boolean()),
    ),
  ),
  runs: 100,
  // The file is read about ten times, each with up to 20 repairs.
  slowSeconds: 5,
  /** Nothing here may throw, not even a `KwhenError`, but a rename. */
  run(text, name, place, isForTroubleshoot) {
    const [written, offset] = [{ name, text }, place % (text.length + 1)];
    const files = FILES.filter((other) => other.name.split(path.sep)[0] === name.split(path.sep)[0]);
    const workspace = { files, limits, documents: source, target: isForTroubleshoot ? "troubleshoot" : undefined };
    try {
      const file = service.openFile(written, workspace);
      const diagnostics = service.diagnosticsOf(file);
      const completions = service.completionsAt(written, offset, workspace);
      const ranges = [
        service.hoverAt(file, offset) ?? [],
        service.colorsOf(file),
        service.outlineOf(file),
        completions,
      ];
      for (const range of ranges.flat()) assertInside({ source: written, start: range.start, end: range.end });
      for (const { span, fix } of diagnostics)
        [{ span }, ...(fix?.edits ?? [])].forEach((one) => assertInside(one.span));
      for (const { start, end } of completions)
        assert.ok(start <= offset && offset <= end && !text.slice(start, end).includes("\n"), "a completion strays");
      service.signatureAt(written, offset, workspace);
      service.referencesAt(file, offset).forEach(assertInside);
      attempt(() => service.renameAt(file, offset, "fresh"));
      return !diagnostics.some(isError);
    } catch (error) {
      throw error.name === "KwhenError" ? Object.assign(new Error(error.message), { stack: error.stack }) : error;
    }
  },
};
