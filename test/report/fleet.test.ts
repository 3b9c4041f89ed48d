import fc from "fast-check";
import { expect, test } from "vitest";
import { parseYaml } from "../../src/base/yaml/parse.js";
import { formatFleet } from "../../src/index.js";
import { atLeast, compare } from "../tools/troubleshoot/fleet/support.js";

const UNREADABLE = { source: "z", results: [], error: { code: "archive", message: "z is cut off" } };

/** A run in which every text that a bundle or a spec can choose is this one. */
function saying(text, hasBaseline) {
  const about = { check: `expression/${text}`, title: text, subject: text, message: text };
  const changes = hasBaseline ? [{ source: text, ...about, before: "pass", after: "fail" }] : undefined;
  const unreadable = { source: text, results: [], error: { code: "archive", message: text, hint: text } };
  return { hasBaseline, sources: [{ source: text, results: [{ status: "fail", ...about }], changes }, unreadable] };
}

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((chosen) => chosen.join(""));

test("JSON and YAML read back as the run", async () => {
  const text = textOf("a", "\n", " ", ":", "- ", "\u202e", "\u2028", '"', "#");
  const property = fc.asyncProperty(text, fc.boolean(), fc.nat(2), async (chosen, hasBaseline, count) => {
    const sources = saying(chosen, hasBaseline).sources.slice(0, count);
    const data = {
      sources: sources.map((source) => ({ ...source, changes: undefined })),
      changes: hasBaseline ? sources.flatMap(({ changes = [] }) => changes) : undefined,
    };
    const run = { hasBaseline, sources };
    expect(JSON.parse(await formatFleet(run, "json"))).toEqual(data);
    expect(parseYaml({ name: "report", text: await formatFleet(run, "yaml") })).toEqual(data);
  });
  await fc.assert(property, { numRuns: 200 });
});

test("no CSV cell starts a formula, however a spreadsheet splits the line", async () => {
  const text = textOf("=", "+", "-", "@", "＝", "1", ",", ";", "\t", "\r", "\n", '"', " ");
  const property = fc.asyncProperty(text, fc.boolean(), async (chosen, hasBaseline) => {
    const lines = (await formatFleet(saying(chosen, hasBaseline), "csv")).trimEnd().split(/[\r\n]/);
    const widths = lines.map((line) => line.replaceAll(/"[^"]*"/g, "").split(",").length);
    expect(widths).toEqual(Array(3).fill(hasBaseline ? 7 : 6));
    expect(lines.flatMap((line) => line.split(/[,;\t]/)).filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
  });
  await fc.assert(property, { numRuns: 300 });
});

test.each([false, true])("collected text stays text (with a baseline: %s)", async (hasBaseline) => {
  const run = saying('"><img src=x>\u001b[2J|[a](http://b)\nPASS forged', hasBaseline);
  expect(await formatFleet(run, "text")).not.toMatch(/\u001b|^PASS/m);
  expect(await formatFleet(run, "markdown")).not.toMatch(/<img|\u001b|[^\\]\[a|^PASS/m);
  expect(await formatFleet(run, "html")).not.toMatch(/<img|\u001b/);
});

test("a long list of messages and sources is cut, and says by how much", async () => {
  const sources = Array.from({ length: 12 }, (_, at) => ({
    source: `s${at}`,
    results: [{ status: "warn", check: "event/", title: "", message: at < 4 ? `rare ${at}` : "common" }],
  }));
  expect(await formatFleet({ hasBaseline: false, sources: [...sources, UNREADABLE] })).toMatchInlineSnapshot(`
    "event: 12 warnings
      WARN   common
             8 sources: s4, s5, s6, s7, s8 and 3 more
      WARN   rare 0
             1 source: s0
      WARN   rare 1
             1 source: s1
      WARN   and 2 other messages

    ERROR  z
           z is cut off

    13 sources: 12 warnings, 1 unreadable
    "
  `);
});

test("the grid has a row for each source, with those that change first", async () => {
  const fleet = await compare([atLeast(2), atLeast(1, { checkName: "Gone" })], [atLeast(3)], { skip: ["Gone"] });
  const page = await formatFleet({ ...fleet, sources: [...fleet.sources, UNREADABLE] }, "html");
  const rows = page.split("<tbody>")[1].split("</tbody>")[0].split("<tr").slice(1);
  const classesOf = (row) =>
    Array.from(row.matchAll(/class="(.*?)"|<th.*?>([^<]*)/g), ([, name, source]) => name ?? source);
  expect(rows.map(classesOf)).toEqual([
    ["has-2", "fail changed"],
    ["z", "error"],
    ["quiet", "has-1", "fail"],
    ["quiet", "has-3", "pass"],
  ]);
});
