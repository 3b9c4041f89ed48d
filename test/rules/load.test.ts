import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lint } from "../../src/authoring/lint/lint.js";
import { fileSpan, locate, wholeSpan } from "../../src/base/diagnostics/source.js";
import { listFiles } from "../../src/sources/node/inputs.js";
import { ROOT } from "../support/cli.js";
import { fixed, inSecret, load, PROXY, SPEC } from "./support.js";

describe("sitesAt", () => {
  const siteAt = (text, word) => load(text).sitesAt(text.indexOf(word))[0];

  test.each([
    [SPEC, "count()", "expression", "min(memoryCapacity) < 8Gi and count() < 3"],
    [inSecret(SPEC), "8Gi", "expression", "min(memoryCapacity) < 8Gi and count() < 3"],
    [SPEC.replace(" 3", ""), '", message', "expression", "min(memoryCapacity) < 8Gi and count() <"],
    [PROXY, "upper", "template", "name: {{ .Cluster.metadata.name | upper }}"],
    [PROXY, "1.30", "expression", "if kubernetes < 1.30 then '1.0.0' else '2.0.0'"],
    [`{{kurl if .IsJoin }}\n${SPEC}{{kurl end }}\n`, "8Gi", "expression", "min(memoryCapacity) < 8Gi and count() < 3"],
  ])("finds the site (%#)", (text, word, kind, source) => {
    expect(siteAt(text, word)).toMatchObject({ kind, source: { text: source } });
  });

  test("finds none in plain text", () => expect(siteAt(SPEC, "Small")).toBeUndefined());

  test("a site knows its node, its names and its types", () => {
    const site = siteAt(PROXY, "1.30");
    expect(site.node.path).toEqual(["spec", "versionExpression"]);
    expect(Object.keys(site.environment.variables)).toContain("kubernetes");
    expect(site.checked().types.get(site.tree).kind).toBe("text");
  });
});

describe("it recovers", () => {
  const brief = (text) => lint(text).diagnostics.map(({ code, span }) => `${locate(span).line} ${code}`);
  const TYPO = "    - clusterVersoin: {}\n";

  test.each([
    ['message: "Add a "worker" node"', ["8 yaml", "10 unknown-analyzer"]],
    ["message: Too few: add one", ["8 yaml", "10 unknown-analyzer"]],
    ['message: "C:\\windows"', ["8 yaml", "10 unknown-analyzer"]],
    ['when: "count() < 3', ["8 yaml", "10 unknown-analyzer"]],
    ["when: min(memoryCapacty) < 8Gi and count() <", ["8 unknown-name", "8 syntax", "10 unknown-analyzer"]],
    ["when: min(memoryCapacity) < 8Gi and count() <", ["8 syntax", "10 unknown-analyzer"]],
    [`when: '{{ uper 1 }} {{ lowr 2 }}'`, ["8 unknown-function", "8 unknown-function", "10 unknown-analyzer"]],
  ])("from %s", (line, expected) => {
    const text = SPEC.replace(/- fail: .*/, `- fail:\n              ${line}`) + TYPO;
    expect(brief(text).filter((one) => !one.includes("unreachable"))).toEqual(expected);
  });
});

describe("a fix is right through", () => {
  const when = (written) => SPEC.replace(/- fail: .*/, `- fail:\n              when: ${written}`);
  const base64 = (spec) => `apiVersion: v1\nkind: Secret\ndata:\n  preflight.yaml: ${btoa(spec)}\n`;

  test.each([
    ["a plain scalar", (name) => when(`min(${name}) < 8Gi`)],
    ["double quotes", (name) => when(`"all(.kind != \\"é\\") and min(${name}) < 8Gi"`)],
    ["single quotes", (name) => when(`'all(.kind != ''a'') and min(${name}) < 8Gi'`)],
    ["a folded block", (name) => when(`>-\n                count() < 3 and\n                min(${name}) < 8Gi`)],
    ["CRLF", (name) => when(`min(${name}) < 8Gi`).replaceAll("\n", "\r\n")],
    ["a Secret's block", (name) => inSecret(when(`"min(${name}) < 8Gi"`))],
    ["a template of the file's", (name) => `{{kurl if .IsJoin }}\n${when(`min(${name}) < 8Gi`)}{{kurl end }}\n`],
  ])("%s", (_, write) => {
    const text = write("memoryCapacty");
    expect(fixed(text, lint(text).diagnostics[0])).toBe(write("memoryCapacity"));
  });

  test("but not base64, where it would hold the whole spec", () => {
    const { diagnostics } = lint(base64(when("min(memoryCapacty) < 8Gi")));
    expect(diagnostics).toMatchObject([{ hint: "did you mean `memoryCapacity`?", fix: undefined }]);
  });
});

test("cut or garbled anywhere, an example loads, and every span lies in the file", () => {
  const examples = listFiles(path.join(ROOT, "examples"), /\.(?:yaml|tmpl)$/).map((name) => ({
    name,
    // The start of a long library has all its forms, and is much quicker to check.
    text: fs.readFileSync(name, "utf8").slice(0, name.includes("cluster-health") ? 1500 : Infinity),
  }));
  const junk = fc.constantFrom(
    ...`" ' : - [ ] { } {{ }} ( ) | > # * & ! \\ . , < --- é`.split(" "),
    "\n",
    "\t",
    "  ",
    "",
  );
  const change = fc.record({ at: fc.nat(), removed: fc.constantFrom(0, 1, 3, 20, Infinity), inserted: junk });
  let findings = 0;
  const property = fc.property(
    fc.constantFrom(...examples),
    fc.array(change, { minLength: 1, maxLength: 3 }),
    (example, changes) => {
      const text = changes.reduce((all, { at, removed, inserted }) => {
        const offset = at % (all.length + 1);
        return all.slice(0, offset) + inserted + all.slice(offset + removed);
      }, example.text);
      const file = load(text, example.name);
      const diagnostics = [...file.diagnostics(), ...lint([file.source], { allowEmpty: true }).diagnostics];
      findings += diagnostics.length;
      const spans = [
        ...diagnostics.flatMap(({ span, fix }) => [span, ...(fix?.edits.map((edit) => edit.span) ?? [])]),
        ...file.sites().map(({ source }) => wholeSpan(source)),
      ];
      for (const { source, start, end } of spans.map(fileSpan)) {
        expect([source.name, source.text, source.origin]).toEqual([file.source.name, text, undefined]);
        expect(0 <= start && start <= end && end <= text.length, `${start}-${end} of ${text.length}`).toBe(true);
      }
    },
  );
  fc.assert(property, { numRuns: 1500 });
  expect(findings).toBeGreaterThan(500);
});
