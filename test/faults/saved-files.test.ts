// Files as people save them give the clean result, in every command.
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { writeJson } from "../../src/base/values/json.js";
import { parseDocuments } from "../../src/base/yaml/parse.js";
import { formatYaml } from "../../src/report/yaml.js";
import { fakeCluster, kubeconfigFor, refusal } from "../sources/cluster/server.js";
import { COMMANDS, examples, filesIn, run } from "./commands.js";

const documentsOf = (text) => parseDocuments({ name: "example", text }).documents;
const asWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

/** These templates are no data until they are rendered. */
const TEMPLATES = ["kurl.yaml", "release/preflight.yaml", "release/service.yaml", "chart/templates/account.yaml"];
const isPlainYaml = (name) => name.endsWith(".yaml") && !TEMPLATES.includes(name);
const holdsObjects = (name, text) =>
  isPlainYaml(name) && documentsOf(text).every(({ kind }) => kind && kind !== "RuleTest" && kind !== "List");

/** Troubleshoot, Kyma and kustomize take only one object in these. */
const NEVER_LISTS = ["bundle/version.yaml", "default-cr.yaml", "config/no-http.yaml"];

const FORMS = {
  "with a BOM and CRLF": asWindows,
  "as UTF-16": (text) => Buffer.from(asWindows(text), "utf16le"),
  "with comments and empty documents": (text, name) =>
    /\.(?:yaml|tmpl)$/.test(name) ? `# first\n---\n---\n# second\n${text}\n---\n# last\n---\n` : text,
  "as JSON": (text, name) =>
    isPlainYaml(name)
      ? documentsOf(text)
          .map((document) => writeJson(document))
          .join("\n---\n")
      : text,
  "as a List": (text, name) =>
    holdsObjects(name, text) && !NEVER_LISTS.includes(name)
      ? writeJson({ apiVersion: "v1", kind: "List", items: documentsOf(text) })
      : text,
};

const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));

const ODD_FOLDER = "données de Zoë (2)";

/** Places differ between the forms, and so does the server's port. */
const withoutPlaces = (text) =>
  text.replaceAll(ODD_FOLDER, "in").replaceAll(/"(?:line|column|endLine|endColumn)": ?\d+|:\d+\b/g, "");

/** The examples, with a changed copy of one file as `changed.yaml`. */
function withChanged(example, name, old, replacement) {
  const files = examples(example);
  return { ...files, "changed.yaml": files[name].replace(old, replacement) };
}

/** The server answers only to the token in the file. */
async function withTokenFile() {
  const answer = (_, { headers }) => headers.authorization !== "Bearer let-me-in" && refusal(401);
  const { url } = await fakeCluster({ answer });
  return { "kubeconfig.yaml": formatYaml(kubeconfigFor(url, { tokenFile: "my token" })), "my token": "let-me-in\n" };
}

/** The kinds of file that no run of `COMMANDS` reads. */
const OTHER_FILES = [
  [
    "analyze @changed.yaml --library @library.yaml --from @nodes.yaml",
    // To write a bare 1.30 as JSON would make 1.3 of it.
    () => ({ ...examples("expressions"), ...withChanged("own-library", "spec.yaml", "1.30", '"1.30"') }),
  ],
  ["analyze @release @customer.yaml --from @bundle -n shop", () => examples("kots-release", "first-check")],
  ["eval resources('Pod') --cluster --kubeconfig @kubeconfig.yaml", withTokenFile],
  ["fleet @preflight.yaml --baseline @released.yaml --sources @bundles --jobs 1", () => examples("fleet")],
  ["fleet --merge @0.jsonl @1.jsonl", () => filesIn("test/tools/troubleshoot/fleet/fixtures/format-1")],
  ["test @crd.test.yaml", () => examples("crd-validation")],
  ["validate @ --skip-missing-crds", () => examples("repository")],
  [
    "patch @class.yaml @templates.yaml @cluster.yaml --baseline @changed.yaml",
    () => withChanged("patch-preview", "class.yaml", 'example.com"', 'example.org"'),
  ],
  [
    "patch @class.yaml @templates.yaml @changed.yaml --var SITE=lyon",
    () => withChanged("patch-preview", "cluster.yaml", "value: oslo", 'value: "${SITE}"'),
  ],
  [
    "chart @proxies.yaml @clusters.yaml --baseline @changed.yaml",
    () => withChanged("chart-versions", "proxies.yaml", "3.1.0", "3.2.0"),
  ],
].map(([args, files]) => ({ args, files }));

describe.each([...COMMANDS, ...OTHER_FILES])("$args", (command) => {
  const resultOf = async (files, folder) => {
    const { status, stdout } = await run(command, files, { folder, more: ["-o", "json"] });
    return { status, stdout: withoutPlaces(stdout) };
  };

  test("gives the clean result", async () => {
    const files = await command.files();
    const [clean, ...others] = await Promise.all([
      resultOf(files),
      ...Object.values(FORMS).map((form) => resultOf(mapFiles(files, form), ODD_FOLDER)),
    ]);
    expect([0, 3, 4]).toContain(clean.status);
    Object.keys(FORMS).forEach((form, index) => expect.soft(others[index], form).toEqual(clean));
  });
});

describe("the library, given text with a BOM and CRLF", () => {
  const sourcesOf = (files, wanted) =>
    Object.entries(files).flatMap(([name, text]) => (wanted.test(name) ? { name, text } : []));
  const bundleOf = (files) => {
    const entries = sourcesOf(files, /^bundle\//).map(({ name, text }) => [name.replace("bundle/", ""), text]);
    return library.memoryDocuments({ files: Object.fromEntries(entries) });
  };
  const RULES = /^(?!.*\.test\.)[^/]*\.yaml$/;

  test.each([
    ["analyze", ["first-check"], (files) => library.analyze(sourcesOf(files, RULES), bundleOf(files))],
    [
      "analyze, of templates",
      ["first-check", "templated-specs"],
      (files) =>
        library.analyze(sourcesOf(files, /tmpl|^kurl/), bundleOf(files), {
          values: documentsOf(files["values.yaml"])[0],
          variables: { IsJoin: true },
        }),
    ],
    ["lint", ["templated-specs", "patch-preview"], (files) => library.lint(sourcesOf(files, /./))],
    ["validate", ["crd-validation"], (files) => library.validate(sourcesOf(files, /crd|mistakes/))],
    ["previewPatches", ["patch-preview"], (files) => library.previewPatches(sourcesOf(files, RULES))],
    ["resolveCharts", ["chart-versions"], (files) => library.resolveCharts(sourcesOf(files, RULES))],
    [
      "checkRequirements",
      ["operator-requirements", "first-check"],
      (files) => library.checkRequirements(sourcesOf(files, /csv/), bundleOf(files)),
    ],
    ["compile", ["first-check"], (files) => library.compile(files.rule).evaluate(null, {}, bundleOf(files))],
  ])("%s", async (_, folders, call) => {
    const files = { ...examples(...folders), rule: "# a rule\nfile('version.yaml') | lines | first\n" };
    const [clean, saved] = [await call(files), await call(mapFiles(files, asWindows))];
    expect(JSON.stringify(saved)).toBe(JSON.stringify(clean));
  });
});
