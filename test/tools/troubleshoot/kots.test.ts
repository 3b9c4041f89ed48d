import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { KwhenError } from "../../../src/base/diagnostics/error.js";
import { locate } from "../../../src/base/diagnostics/source.js";
import { writeYaml } from "../../../src/base/yaml/write.js";
import { toAnalysisJson } from "../../../src/report/analysis-formats.js";
import { formatAnalysis } from "../../../src/report/analysis.js";
import { formatDiagnostic } from "../../../src/report/diagnostics.js";
import { noPaint } from "../../../src/report/terminal.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { rbacFor } from "../../../src/tools/troubleshoot/rbac/rbac.js";
import { thrownBy } from "../../support/errors.js";
import { installer, INSTALLERS, list, node, NODES, object, WITHOUT_KURL } from "./bundle.js";
import { collectFrom } from "./collect/support.js";
import { brief, bundleWith, specOf } from "./support.js";

const kots = (kind, spec) => writeYaml({ apiVersion: "kots.io/v1beta1", kind, spec });
const configOf = (...items) => kots("Config", { groups: [{ name: "group", items }] });
const valuesOf = (values) => kots("ConfigValues", { values });

const CONFIG = configOf(
  { name: "db", default: "embedded" },
  { name: "on", type: "bool", default: true },
  { name: "fixed", value: "vendor", readonly: true },
  { name: "label", type: "label", value: "vendor" },
  { name: "blank", value: "preset", default: "fallback" },
  { name: "url", default: 'repl{{ ConfigOption "host" }}/a' },
  { name: "host", default: "none" },
  { name: "file", type: "file" },
  { name: "random", value: "{{repl RandomString 4 }}" },
  { name: "derived", value: 'x-repl{{ ConfigOption "random" }}' },
  { name: "pw", type: "password" },
  { name: "dsn", default: 'app:repl{{ ConfigOption "pw" | b64enc }}' },
);
const VALUES = valuesOf({
  fixed: { value: "customer" },
  label: { value: "customer" },
  blank: { value: "" },
  host: { value: "shop" },
  file: { value: "aGk=", filename: "a.txt" },
  extra: { default: "kept" },
});
const LICENSE = kots("License", {
  licenseID: "id",
  signature: "c2ln",
  isDisasterRecoverySupported: true,
  entitlements: { seats: { value: 5 } },
});

const says = (text) => `- clusterVersion:\n    outcomes:\n      - pass:\n          message: >-\n            ${text}`;
const ALWAYS = says("Always");

async function results(items, { inputs = [CONFIG, VALUES, LICENSE], files, ...options } = {}) {
  return (await analyze([{ name: "spec.yaml", text: specOf(items) }, ...inputs], bundleWith(files), options)).results;
}
const statuses = async (...args) => (await results(...args)).map(({ status }) => status);
const gives = async (action, options) => (await results(says(`[repl{{ ${action} }}]`), options))[0].message;

test.each([
  ['ConfigOption "on"', "1"],
  ['list (ConfigOption "fixed") (ConfigOption "label") (ConfigOption "blank")', "[vendor vendor preset]"],
  ['list (ConfigOption "url") (ConfigOption "extra")', "[shop/a kept]"],
  ['list (ConfigOptionData "file") (ConfigOptionFilename "file") (ConfigOptionData "url")', "[hi a.txt ]"],
  ['list (ConfigOptionEquals "gone" "") (ConfigOptionNotEquals "gone" "a")', "[false false]"],
  ['list (ConfigOptionName "a") (ConfigOptionIndex "a")', "[a ]"],
  ['list (LicenseFieldValue "licenseId") (LicenseFieldValue "signature") (LicenseFieldValue "seats")', "[id sig 5]"],
  ['list (LicenseFieldValue "IsDisasterRecoverySupported") (LicenseFieldValue "licenseSequence")', "[true 0]"],
  ['list (ToLower "A") (ToUpper "a") (TrimSpace " a ") (Trim " a ") (Trim "-a_" "_-")', "[a A a a a]"],
  ['list (Split "a,b" ",") (UrlEncode "a b/") (Base64Encode "hi") (Base64Decode "h")', "[[a b] a+b%2F aGk= ]"],
  ['list (ParseBool "T") (ParseFloat "1.5") (ParseFloat "x")', "[true 1.5 0]"],
  [
    'list (ParseInt "-12") (ParseInt "ff" 16) (ParseInt "0x10" 0) (ParseInt "1.5") (ParseInt "1_0")',
    "[-12 255 16 0 0]",
  ],
  ['list (ParseInt "99999999999999999999") (ParseUint "-1") (ParseUint "7")', "[9223372036854775807 0 7]"],
  ['list (Add 1 2.5) (Sub 1 "2") (Mult "2" 3) (Mult "2" 3.0) (Div -7 2)', "[3.5 1 0 0 -3]"],
  ["list (HumanSize 1073741824) (HumanSize 2000) (HumanSize 12)", "[1.074GB 2kB 12B]"],
  ['YamlEscape "a: b" | replace " " "_" | quote', `"${"_".repeat(20)}'a:_b'\\n${"_".repeat(20)}"`],
  ['and false IsAirgap | print (ToUpper "{{repl ConfigOption "db" }}")', "EMBEDDEDfalse"],
])("%s", async (action, text) => expect(await gives(action)).toBe(`[${text}]`));

describe("the source answers", () => {
  const labelled = (labels) => ({ [NODES]: list(node("a", {}, { labels })) });
  const installers = list(
    installer({ kubernetes: { version: "1.28.1", maxPodsPerNode: 9, HACluster: true } }, "base"),
    installer({ kubernetes: { version: "1.30.0" } }, "newer", "2025-01-01T00:00:00Z"),
  );
  const version = { string: "v1.30.2-eks-1", info: { major: "1", minor: "30+" } };
  const maps = { "cluster-resources/configmaps/shop.json": list(object("a", { data: { b: "c" } })) };

  test.each([
    [
      "list KubernetesVersion KubernetesMajorVersion KubernetesMinorVersion",
      { "cluster-info/cluster_version.json": version },
      "[1.30.2-eks-1 1 30+]",
    ],
    ["list NodeCount IsKurl Distribution", labelled({ "kurl.sh/cluster": "true" }), "[1 true kurl]"],
    [
      "Distribution",
      labelled({ "node.k0sproject.io/role": "", "kots.io/embedded-cluster-role": "" }),
      "embedded-cluster",
    ],
    [
      'list (KurlString "Kubernetes.Version") (KurlInt "Kubernetes.MaxPodsPerNode") (KurlBool "Kubernetes.HACluster")',
      { [INSTALLERS]: installers },
      "[1.28.1 9 true]",
    ],
    [
      'list (KurlInt "Kubernetes.Version") (KurlOption "Kubernetes.HACluster") (KurlOption "Rook.CephReplicaCount")',
      { [INSTALLERS]: installers },
      "[0 true ]",
    ],
    ['contains " Kubernetes.Version:1.28.1" KurlAll', { [INSTALLERS]: installers }, "true"],
    ['KurlString "Kubernetes.Version"', { ...WITHOUT_KURL, ...labelled({}) }, ""],
    ['list (Lookup "v1" "ConfigMap" "shop" "a").data.b (Lookup "v1" "ConfigMap" "shop" "z")', maps, "[c map[]]"],
    ['len (Lookup "v1" "ConfigMap" "shop" "").items', maps, "1"],
  ])("%s", async (action, files, text) => expect(await gives(action, { files })).toBe(`[${text}]`));

  test("but not with what it did not collect", async () => {
    expect(await statuses(`${says("repl{{ NodeCount }}")}\n${ALWAYS}`, { files: { [NODES]: undefined } })).toEqual([
      "error",
      "pass",
    ]);
  });
});

describe("what is not known spoils just what depends on it", () => {
  const outcomes = (lines) => `- clusterVersion:\n    outcomes:\n${lines}\n      - pass: {message: P}`;

  test.each([
    ["an item", says('repl{{ ConfigOption "derived" }}'), 1],
    ["the time", says("repl{{ now }}"), 1],
    ["a variable", `repl{{ $a := IsAirgap }}repl{{ $b := not $a }}\n${says("repl{{ $b }}")}`, 1],
    [
      "an assignment in a block",
      `repl{{ $a := 1 }}repl{{ if IsAirgap }}repl{{ $a = 2 }}repl{{ end }}\n${says("repl{{ $a }}")}`,
      1,
    ],
    [
      "a changed map",
      `repl{{ $a := dict }}repl{{ $b := $a }}repl{{ $_ := set $a "k" IsAirgap }}\n${says("repl{{ $b.k }}")}`,
      1,
    ],
    ["both branches", `repl{{- if IsAirgap }}\n${ALWAYS}\nrepl{{- else }}\n${ALWAYS}\nrepl{{- end }}`, 2],
    ["a block of the first pass", `{{repl if IsAirgap }}\n${says('repl{{ ConfigOption "db" }}')}\n{{repl end }}`, 1],
    ["a block inside", outcomes("repl{{- if IsAirgap }}\n      - fail: {message: F}\nrepl{{- end }}"), 1],
    [
      "a block at its end",
      `${ALWAYS}\nrepl{{- if IsAirgap }}\n    exclude: true\nrepl{{- else }}\n    exclude: true\nrepl{{- end }}`,
      1,
    ],
    ["a block in a line", outcomes('      - fail: {when: repl{{ if IsAirgap }}"a"repl{{ else }}"b"repl{{ end }} }'), 1],
    [
      "a loop that may stop",
      `repl{{ range until 2 }}repl{{ if IsAirgap }}repl{{ break }}repl{{ end }}\n${ALWAYS}\nrepl{{ end }}`,
      1,
    ],
    ["the first pass's output", says('repl{{ eq "{{repl VersionLabel }}" "1" }}'), 1],
    [
      "an alias",
      "- clusterVersion: {outcomes: &a [pass: {message: 'repl{{ Cursor }}'}]}\n- clusterVersion: {outcomes: *a}",
      2,
    ],
    ["nothing", "repl{{ $unused := IsAirgap }}", 0],
  ])("through %s", async (_, items, errors) => {
    expect(await statuses(`${ALWAYS}\n${items}\n${ALWAYS}`)).toEqual(["pass", ...Array(errors).fill("error"), "pass"]);
  });

  test("and the error is at the call, with the way out", async () => {
    const [{ error }] = await results(says('a\n            repl{{ ConfigOption "random" }}'));
    expect(locate(error.span)).toMatchObject({ file: "spec.yaml", line: 10, column: 24 });
    expect(error.hint).toBe('give "random" a value in a ConfigValues');
    const inputs = [CONFIG, valuesOf({ random: { value: "set" } })];
    expect(await gives('ConfigOption "derived"', { inputs })).toBe("[x-set]");
  });

  test("as does a choice between two customers", async () => {
    expect(await gives('ConfigOption "db"', { inputs: [CONFIG, VALUES, valuesOf({})] })).toMatch(
      /more than one ConfigValues/,
    );
    expect(await gives('ConfigOption "db"', { inputs: [CONFIG, CONFIG] })).toBe("[embedded]");
  });
});

describe("values", () => {
  const KOTS_SPEC = specOf(says('repl{{ ConfigOption "db" }}'));

  test.each([
    [{ db: "external" }, '"db" is an item of the Config'],
    [{ apiVersion: "kots.io/v1beta1", kind: "ConfigValues", spec: {} }, "KOTS's ConfigValues is not a file of values"],
  ])("that are meant for the Config are refused: %j", async (values, message) => {
    const error = await thrownBy(analyze([KOTS_SPEC, CONFIG], bundleWith(), { values }));
    expect(error).toMatchObject({ code: "usage", message: expect.stringContaining(message) });
  });

  test("may have an item's name if another spec reads them", async () => {
    const ofHelm = specOf(says("{{ .Values.db }}")).replace("v1beta2", "v1beta3");
    const analysis = await analyze([KOTS_SPEC, CONFIG, ofHelm], bundleWith(), { values: { db: "external" } });
    expect(brief(analysis.results)).toEqual(["pass: embedded", "pass: external"]);
  });
});

describe("an entry that names no item", () => {
  const analyzed = (values, items = ALWAYS) => analyze([specOf(items), CONFIG, valuesOf(values)], bundleWith());

  test("is refused if it is a slip for an item that has none", async () => {
    const error = await thrownBy(analyzed({ hots: { value: "zebra" } }));
    expect(error).toMatchObject({ code: "unknown-config-item", hint: "did you mean `host`?" });
    expect(formatDiagnostic(error)).toMatch(/:5:5: error: the Config has no item "hots"/);
    expect(formatDiagnostic(error)).not.toContain("zebra");
  });

  test.each([
    [{ hots: {}, host: {} }, "did you mean `host`?"],
    [{ of_an_old_release: {} }, expect.stringContaining("remove it")],
  ])("is otherwise a warning: %j", async (values, hint) => {
    expect((await analyzed(values)).notes).toMatchObject([{ severity: "warning", code: "unknown-config-item", hint }]);
  });

  test("is fine if a template reads it, or if it repeats an item", async () => {
    const values = { hots: { value: "a" }, "file-1": { repeatableItem: "file" } };
    expect((await analyzed(values, says('repl{{ ConfigOption "hots" }}'))).notes).toEqual([]);
  });
});

describe("a password", () => {
  const PW = 'repl{{ ConfigOption "pw" }}';
  const inputsWith = (password) => [CONFIG, valuesOf({ pw: { valuePlaintext: password } })];
  const PLACES = [
    says(PW),
    says('{{repl ConfigOption "pw" | upper }} repl{{ ConfigOption "dsn" }}'),
    says('repl{{ $a := "{{repl ConfigOption "pw" }}" }}repl{{ $a | lower }}'),
    says('repl{{ ConfigOption "pw" | fail }}'),
    `- clusterVersion: {checkName: '${PW}', outcomes: [pass: {uri: "${PW}"}]}`,
    `- clusterVersion:\n    checkName: ${PW}\n    ${PW}: 1`,
    `- clusterVersion: {outcomes: [pass: {when: '${PW}'}]}`,
    `- deploymentStatus: {name: '${PW}', namespace: '${PW}'}`,
    `- textAnalyze: {fileName: '${PW}', regex: '(${PW}'}`,
    `- '${PW}': {}`,
    `- expression: {value: '"${PW}" | upper', outcomes: [pass: {when: '. != "a"', message: '{{ .Value }}'}]}`,
    `- expression: {value: 1, outcomes: [pass: {message: '{{ "${PW}" | upper }}'}]}`,
  ];

  async function allThatIsShown(items, password) {
    const inputs = [specOf(items), ...inputsWith(password)];
    const analysis = await analyze(inputs, bundleWith(), { explain: true }).catch((error) => error);
    if (analysis instanceof KwhenError) return formatDiagnostic(analysis);
    return (
      formatAnalysis(analysis.results, noPaint) + JSON.stringify([toAnalysisJson(analysis.results), analysis.notes])
    );
  }

  test.each(PLACES)("is not shown in %s", async (items) => {
    const signs = fc.constantFrom("", "'", "''", '"', " #", ": ", "\n", "\\t", "*", "{{", "repl{{ ", " }}", ", ");
    const passwords = fc.tuple(signs, signs, signs).map(([a, b, c]) => `${a}Zebra${b}Quilt${c}`);
    const check = async (password) => {
      const shown = await allThatIsShown(items, password);
      expect(shown).not.toMatch(/zebra|quilt/i);
      expect(shown).not.toContain(btoa(password));
    };
    await fc.assert(fc.asyncProperty(passwords, check), { numRuns: 15, examples: [["ZebraQuilt"]] });
  });

  test.each(PLACES)("is not among the names that `only` suggests, from %s", async (items) => {
    const inputs = [specOf(items), ...inputsWith("zebra")];
    expect(formatDiagnostic(await thrownBy(analyze(inputs, bundleWith(), { only: ["none"] })))).not.toMatch(/zebra/i);
  });

  test("is not in the roles, nor in what is said of them", async () => {
    const items = [
      `- secret: {secretName: '${PW}', namespace: shop}`,
      `- deploymentStatus: {name: web, namespace: '${PW}'}`,
      `- clusterResource: {kind: '${PW}', name: a, yamlPath: a}`,
      `- nodeResources: {outcomes: [pass: {message: '${PW}'}]}`,
    ];
    const texts = [`${specOf(items.join("\n"))}metadata: {name: '${PW}'}\n`, ...inputsWith("zebra")];
    const { roles, diagnostics } = await rbacFor(texts.map((text, at) => ({ name: `${at}.yaml`, text })));
    expect(roles).toMatchObject([{ metadata: { name: "kwhen" }, rules: [{ resources: ["nodes"] }] }]);
    expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning", "warning"]);
    expect(diagnostics.map((one) => formatDiagnostic(one)).join()).not.toContain("zebra");
  });

  test.each([
    ["zebra", "as zebra, zebrazebra", "as ***HIDDEN***, ***HIDDEN***"],
    ["zebra", "zebra", "***HIDDEN***"],
    ["two words", "--password two words -v", "--password ***HIDDEN*** -v"],
    ["token", "token=quilt", "***HIDDEN***=***HIDDEN***"],
    ["a", "a day", "a day"],
  ])("%j is hidden in the log %j, though no spec reads it", async (password, log, saved) => {
    const objects = [{ apiVersion: "v1", kind: "Pod", ...object("web", { spec: { containers: [{ name: "app" }] } }) }];
    const answer = ({ pathname }) => pathname.endsWith("/log") && { body: log };
    const item = "- textAnalyze: {fileName: a/web/app.log, regex: oom, outcomes: [pass: {when: 'false', message: P}]}";
    const spec = `${specOf(item)}  collectors:\n    - logs: {name: a}\n`;
    const { tar, result } = await collectFrom({ objects, answer }, [spec, ...inputsWith(password)]);
    expect(result.missing).toEqual([]);
    expect(tar("-xO", "--wildcards", "*/app.log")).toBe(saved);
  });

  test("is used, and the words around it stay", async () => {
    const tested = `- expression: {value: '"${PW}"', outcomes: [fail: {when: 'length() < 4', message: Short}]}`;
    const items = `${says(`a ${PW} b repl{{ ConfigOptionEquals "pw" "D" }} repl{{ ConfigOption "db" }}`)}\n${tested}`;
    expect(brief(await results(items, { inputs: inputsWith("D") }))).toEqual([
      "pass: a ***HIDDEN*** b true embedded",
      "fail: Short",
    ]);
  });

  test("is not shown from a Secret that is looked up", async () => {
    const secret = { apiVersion: "v1", kind: "Secret", ...object("db", { data: { key: btoa("zebra") } }) };
    const spec = specOf(
      `- expression: {value: 1, outcomes: [pass: {message: 'repl{{ (Lookup "v1" "Secret" "shop" "db").data.key | b64dec }}'}]}`,
    );
    expect(brief((await analyze(spec, memoryDocuments({ objects: [secret] }))).results)).toEqual([
      "pass: ***HIDDEN***",
    ]);
  });

  test("is not saved in a bundle, by an analyzer or by a collector", async () => {
    const objects = [{ apiVersion: "v1", kind: "ConfigMap", ...object("db", { data: { dsn: "zebra" } }) }];
    const items = [
      `- expression: {value: 'resources("ConfigMap") | any(.data.dsn == "${PW}")', outcomes: [pass: {when: ., message: P}]}`,
      "- textAnalyze: {fileName: a/b.txt, regex: z, outcomes: [pass: {when: 'true', message: P}]}",
      says(PW),
    ];
    const spec = `${specOf(items.join("\n"))}  collectors:\n    - data: {name: a, collectorName: b.txt, data: '${PW}'}\n`;
    const { tar, result } = await collectFrom({ objects }, [spec, ...inputsWith("zebra")]);
    expect(tar("-xO") + tar("-t") + JSON.stringify(result)).not.toContain("zebra");
    expect(result.missing.filter((reason) => reason.includes("given a password"))).toHaveLength(2);
  });

  test("is not shown from a broken ConfigValues", async () => {
    const text = `${specOf(ALWAYS)}---\napiVersion: kots.io/v1beta1\nkind: ConfigValues\nspec:\n  values:\n    pw: {value: zebra: [}\n`;
    const found = [await thrownBy(analyze(text, bundleWith())), ...lint(text).diagnostics];
    expect(found.map(({ code }) => code)).toEqual(["yaml", "yaml"]);
    expect(found.map((one) => formatDiagnostic(one)).join()).not.toContain("zebra");
  });
});

describe("a release", () => {
  const OTHERS = [
    "apiVersion: kots.io/v1beta2\nkind: HelmChart\nspec:\n  values:\n    a: {{repl Nope }}\nrepl{{ if x }}\n",
    "apiVersion: kots.io/v1beta1\nkind: Application\nspec: {title: Shop}\n",
    "apiVersion: embeddedcluster.replicated.com/v1beta1\nkind: Config\nspec: {version: 2.0.0}\n",
    "apiVersion: v1\nkind: Config\nclusters: []\n",
    "apiVersion: v1\nkind: Service\n{{- if .Values.a }}\nspec: {}\n{{- end }}\n",
  ];
  const spec = specOf(says('repl{{ ConfigOption "db" }}'));

  test("may be files or one stream, whose other documents are skipped", async () => {
    const all = [...OTHERS, spec, CONFIG];
    for (const inputs of [all, all.join("\n---\n")]) {
      expect(brief((await analyze(inputs, bundleWith())).results)).toEqual(["pass: embedded"]);
    }
    expect(lint(all).diagnostics).toEqual([]);
  });

  test("may have an empty file, but a customer's values may not be one", async () => {
    const inputs = [
      { name: "release/config.yaml", text: CONFIG },
      { name: "release/empty.yaml", text: "" },
    ];
    expect(await statuses(ALWAYS, { inputs })).toEqual(["pass"]);
    const error = await thrownBy(results(ALWAYS, { inputs: [...inputs, { name: "customer.yaml", text: "" }] }));
    expect(error.message).toBe("customer.yaml is empty");
  });

  test.each([
    [VALUES.replace("ConfigValues", "ConfigValue"), "spec"],
    [VALUES.replace("ConfigValues", "Values"), "spec"],
    [VALUES.replace("kots.io", "kot.io"), "spec"],
    [VALUES.replace("values:", "value:"), "unknown-field"],
    [valuesOf({ db: { valeu: "external" } }), "unknown-field"],
    [valuesOf({ db: "external" }), "type"],
    [
      configOf(
        { name: "a", default: 'repl{{ "b" | ConfigOption }}' },
        { name: "b", value: '{{repl ConfigOption "a" }}' },
      ),
      "circle",
    ],
  ])("is refused with %s", async (text, code) => {
    expect(await thrownBy(results(ALWAYS, { inputs: [text] }))).toMatchObject({ code });
  });

  test("is linted for items that the Config lacks, with the near name as a fix", () => {
    const text = specOf(
      says(
        '{{repl ConfigOption "hots" }} repl{{ "far_away" | ConfigOptionData }} repl{{ ConfigOption "d{{repl "b" }}" }}',
      ),
    );
    const config = "apiVersion: kots.io/v1beta1\nkind: Config\nspec: {groups: [items: [name: host]]}\n";
    expect(lint([text, config]).toJSON().diagnostics).toMatchObject([
      { code: "unknown-config-item", line: 9, fix: { edits: [{ text: "host", line: 9, column: 38 }] } },
      { code: "unknown-config-item", message: 'the Config has no item "far_away"' },
    ]);
    expect(lint(text).diagnostics).toEqual([]);
  });
});

test("a chart's template in a spec that is YAML is not taken for text", async () => {
  const items = `- deploymentStatus: {name: web, namespace: '{{ .Release.Namespace }}'}\n${ALWAYS}`;
  expect(await results(items, { inputs: [] })).toMatchObject([
    { status: "error", error: { hint: expect.stringContaining("helm template") } },
    { status: "pass" },
  ]);
});
