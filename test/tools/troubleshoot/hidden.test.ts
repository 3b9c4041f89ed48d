import { expect, test } from "vitest";
import { brief, holds, run } from "./support.js";

const MARK = "***HIDDEN***";
const REFUSED = expect.stringContaining("a redactor has hidden");
const files = {
  "a.log": `host=${MARK}`,
  "a.json": { host: MARK },
  "cluster-resources/nodes.json": [{ metadata: { name: "a", labels: { host: MARK } } }],
};
const GROUPS = ["textAnalyze", { fileName: "a.log", regexGroups: "host=(?P<Host>.*)" }];
const NODE = { kind: "Node", name: "a", yamlPath: "metadata.labels.host" };

test.each([
  [...GROUPS, "Host != db", true],
  [...GROUPS, "Host > 1", false],
  [...GROUPS, "(Host != 'db')", REFUSED],
  [...GROUPS, "integer(Host) == null", REFUSED],
  [...GROUPS, '{{ ne .Host "db" }}', REFUSED],
  [...GROUPS, "{{ .Host }} != db", REFUSED],
  [...GROUPS, "{{ if .Host }}Host != db{{ end }}", true],
  ["nodeResources", {}, "countDistinct(host) == 1", true],
  ["nodeResources", {}, "true and countDistinct('host') == 1", REFUSED],
  ["clusterResource", { ...NODE, expectedValue: "db" }, "false", true],
  ["clusterResource", NODE, ". != 'db'", REFUSED],
  ["jsonCompare", { fileName: "a.json", path: "host", value: `"${MARK}"` }, "true", true],
  ["jsonCompare", { fileName: "a.json" }, ".host != 'db'", REFUSED],
  ["jsonCompare", { fileName: "a.json" }, '{{ toJson . | contains "db" }}', REFUSED],
])("only Troubleshoot's own spelling tests its mark: %s %j %s", async (analyzer, settings, when, want) => {
  expect(await holds(analyzer, settings, when, { files })).toEqual(want);
});

test.each([
  ["", MARK],
  [" | ('at ' + .)", `at ${MARK}`],
])("a message shows it%s", async (more, shown) => {
  const value = `resource('Node', 'a').metadata.labels.host${more}`;
  const results = await run(
    "expression",
    { value, outcomes: [{ warn: { message: "{{ .Value | upper }}" } }] },
    { files },
  );
  expect(brief(results)).toEqual([`warn: ${shown.toUpperCase()}`]);
});
