import { describe, expect, test } from "vitest";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { readHelmValues } from "../../../src/cli/helm-values.js";
import { fileSpan, locate, spanText } from "../../../src/base/diagnostics/source.js";
import { compileTemplate, HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { thrownBy } from "../../support/errors.js";
import { brief, bundleWith, specOf } from "./support.js";
import { installer, INSTALLERS, WITHOUT_KURL } from "./bundle.js";

const NO_INSTALLER = { files: WITHOUT_KURL };
const results = async (spec, { files, ...options } = {}) => (await analyze(spec, bundleWith(files), options)).results;
const place = ({ span }) => `${locate(span).line}: ${spanText(fileSpan(span))}`;
const refusal = (spec, options) => thrownBy(results(spec, options));

describe("kURL's templates", () => {
  const memory = (fields, outcome = "message: P") =>
    specOf(`- memory:\n    ${fields}\n    outcomes:\n      - pass:\n          ${outcome}`, "host");
  const says = (text) => memory("", `message: '${text}'`);
  const when = (text) => memory("", `when: ${text}\n          message: P`);

  test.each([
    [says("{{kurl .Installer.Spec.Kubernetes.Version }} {{ .Left }}"), "pass: 1.29.6 {{ .Left }}"],
    [
      says(
        "[{{kurl .Installer.Spec.Rook.Version }}] {{kurl .Installer.Spec.Rook.CephReplicaCount }} {{kurl.Installer.Name}}",
      ),
      "pass: [] 0 stable",
    ],
    [says("{{kurl .IsPrimary }} {{kurl .IsJoin }} {{kurl .RemoteHosts }}"), "pass: true false []", NO_INSTALLER],
    [
      says("{{kurl .RemoteHosts }} {{kurl .Own }}"),
      "pass: [a b] 1",
      { variables: { SecondaryHosts: ["b"], PrimaryHosts: ["a"], Own: 1 } },
    ],
    [memory("exclude: {{kurl not .Installer.Spec.Docker.Version }}"), /^excluded/],
    [memory("exclude: '{{kurl and .IsPrimary .Installer.Spec.Containerd.Version }}'"), "pass: P"],
    [when("'> {{kurl if .IsJoin }}32Gi{{kurl else }}8Gi{{kurl end }}'"), "pass: P"],
    [when("{{kurl .IsPrimary }}"), "pass: P"],
    [when("'{{kurl if .IsJoin }}true{{kurl end }}'"), /^unmatched/],
    [when("{{kurl if .IsJoin }}true{{kurl end }}"), /^unmatched/],
    [when("total > 1 and total > 2 # {{kurl .IsJoin }}"), "pass: P"],
    [
      when("'{{kurl .Installer.Name }}'"),
      /^error.*not a condition/,
      { files: { [INSTALLERS]: [installer({}, "> 1 or > 2")] } },
    ],
  ])("%#", async (spec, want, options) => expect(brief(await results(spec, options)).join("\n")).toMatch(want));

  test("blocks add and drop analyzers, and results keep the lines that were written", async () => {
    const items = `{{kurl- if .IsUpgrade }}
- memory: {outcomes: [{fail: {}}]}
{{kurl- end }}
{{kurl- range .RemoteHosts }}
- memory: {outcomes: [{pass: {message: "{{kurl . }}"}}]}
{{kurl- end }}
- memory: {outcomes: [{pass: {when: totl > 1}}]}`;
    const found = await results(specOf(items, "host"), { variables: { RemoteHosts: ["a", "b"] } });
    expect(found).toMatchObject([{ message: "a", line: 9 }, { message: "b", line: 9 }, { line: 11 }]);
    expect(place(found[2].error)).toBe("11: totl");
  });

  test.each([
    [says("{{kurl .Installer.Spec.Cilium.Version }}"), {}, /Cilium/],
    [says("{{kurl .Installer.Name }}"), NO_INSTALLER, /has none/],
    [says("{{kurl if .IsJoin }}"), {}, /./],
    [says('{{kurl semverCompare ">1" .Installer.Spec.Kotsadm.Version }}'), {}, /latest/],
  ])("a fault refuses the spec, at its line: %#", async (spec, options, reason) => {
    const error = await refusal(spec, options);
    expect([error.message, locate(error.span).line]).toEqual([expect.stringMatching(reason), 9]);
  });

  test.each([
    [{ IsJoin: "false" }, /`IsJoin` cannot be/],
    [{ RemoteHosts: "a" }, /`RemoteHosts` cannot be/],
    [{ IsJion: true }, /no spec uses/],
  ])("refuses %j", (variables, reason) =>
    expect(results(says("{{kurl .IsJoin }}"), { variables })).rejects.toThrow(reason),
  );

  describe("in a kurlSpec analyzer", () => {
    const spec = specOf(
      `- kurlSpec:
    checkName: kURL {{ kurl .Installer.Name }}
    exclude: {{kurl .Installer.Spec.Kurl.Airgap }}
    outcomes:
      - fail: {when: '{{kurl semverCompare "< 1.20" .Installer.Spec.Kubernetes.Version }}'}
      - pass:
          message: >-
            {{kurl Installer.Spec.Kubernetes.Version }} is
            {{kurl- " 'new'" }}
- memory:
    outcomes: [{pass: {message: "{{kurl .IsJoin }}"}}]`,
      "host",
    );

    test("they are rendered field by field", async () => {
      expect(await results(spec)).toMatchObject([
        { title: "kURL stable", message: "1.29.6 is 'new'" },
        { message: "false" },
      ]);
    });

    test("they need no Installer", async () => {
      expect(brief(await results(spec, NO_INSTALLER))).toEqual([
        expect.stringMatching(/^warn.*not provisioned/),
        "pass: false",
      ]);
    });

    test("a fault is that analyzer's alone", async () => {
      const found = await results(spec, {
        files: { [INSTALLERS]: [installer({ kubernetes: { version: "latest" } })] },
      });
      expect([locate(found[0].error.span).line, found[1].status]).toEqual([9, "pass"]);
    });
  });
});

describe("v1beta3 templates", () => {
  const v1beta3 = (items) => specOf(items).replace("v1beta2", "v1beta3");
  const says = (text) =>
    v1beta3(`- clusterVersion:\n    outcomes:\n      - pass:\n          message: |-\n            ${text}`);

  test.each([
    ["{{ .Values.a }} [{{ .Values.none }}] [{{ .Values.x.y.z }}] {{ .Values.x.enabled }}", "1 [] [] false"],
    [
      "{{ .Release.Name }} {{ .Release.Namespace }} {{ .Release.IsInstall }} {{ .Chart.Name }}",
      "preflight default true preflight-templating",
    ],
    [
      '{{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "apps/v1" }} {{ .Capabilities.APIVersions.Has "x/v1" }}',
      "v1.20.0 true false",
    ],
    [
      '{{ define "n" }}<{{ . }}>{{ end }}{{ include "n" 1 | upper }} {{ template "n" 2 }} {{ tpl .Values.text . }} {{ toYaml .Values.map }}',
      "<1> <2> 1 k: v",
    ],
    ["{{`{{ .Left }}`}}", "{{ .Left }}"],
  ])("%s", async (text, want) => {
    const values = Object.freeze({ a: 1, text: "{{ .Values.a }}", map: Object.freeze({ k: "v" }) });
    expect(brief(await results(says(text), { values }))).toEqual([`pass: ${want}`]);
  });

  test("JSON on one line is a template too", async () => {
    const analyzers = [{ clusterVersion: { outcomes: [{ pass: { message: "{{ .Values.a }}" } }] } }];
    const spec = JSON.stringify({ kind: "Preflight", apiVersion: "troubleshoot.sh/v1beta3", spec: { analyzers } });
    expect(brief(await results(spec, { values: { a: "A" } }))).toEqual(["pass: A"]);
  });

  test("a rendered `when` is the author's own, and errors point at the template", async () => {
    const spec = v1beta3(`{{- range .Values.conditions }}
- clusterVersion:
    outcomes:
      - pass: {when: "{{ . }}", message: P}
{{- end }}`);
    const [passed, failed] = await results(spec, { values: { conditions: ["> 1.2 and < 2.0", "newest"] } });
    expect([passed.message, passed.line, place(failed.error)]).toEqual(["P", 8, "8: {{ . }}"]);
  });

  test("it is refused without values, or without one that it requires", async () => {
    const spec = says('{{ required "give a" .Values.a }}');
    expect(await refusal(spec)).toMatchObject({ message: expect.stringMatching(/needs values/) });
    const error = await refusal(spec, { values: {} });
    expect([error.message, locate(error.span).line]).toEqual([expect.stringMatching(/give a/), 9]);
  });

  test("a chart's own template says how to render it", async () => {
    const { hint } = await refusal(specOf("{{- if .Values.on }}\n- cpu: {}\n{{- end }}"));
    expect(hint).toMatch(/helm template/);
  });

  test("what `helm template` wrote, and a v1beta2 spec, are not rendered", async () => {
    for (const spec of [
      `---\n# Source: app/preflight.yaml\n${says("{{ .Left }}")}`,
      says("{{ .Left }}").replace("v1beta3", "v1beta2"),
    ]) {
      expect(brief(await results(spec, { values: {} }))).toEqual(["pass: {{ .Left }}"]);
    }
  });
});

describe("--values and --set", () => {
  const read = (files, ...sets) =>
    readHelmValues(
      files.map((text) => ({ name: "values.yaml", text })),
      sets,
      DEFAULT_LIMITS,
    );
  const render = (text, values) => compileTemplate(text, { dialect: HELM_DIALECT }).render(values);

  test("only the gaps that an index leaves in a list are charged", () => {
    const set = (text) => readHelmValues([], [text], { ...DEFAULT_LIMITS, steps: 100_000 });
    expect(set("a[65536]=x,".repeat(100)).a).toHaveLength(65_537);
    expect(() => set("a[65536].b[65536]=x")).toThrow("the `steps` limit");
  });

  test("a key that is set changes no alias of its map", () => {
    expect(read(["a: &x {b: [v]}\nc: *x\nd: {<<: *x}"], "a.b[0]=w")).toEqual({
      a: { b: ["w"] },
      c: { b: ["v"] },
      d: { b: ["v"] },
    });
  });

  test.each([
    [["a: {b: 1, c: [1, 2]}", "", "a: {c: [3], d: null}"], [], { a: { b: 1, c: [3], d: null } }],
    [["a: {b: 1}"], ["a.c=x,d=", "Values.e=a=b"], { a: { b: 1, c: "x" }, d: "", e: "a=b" }],
    [
      [],
      ["a=TRUE,b=null,c=-5,d=007,e=1.30,f=0,g=99999999999999999999"],
      { a: true, b: null, c: -5, d: "007", e: "1.30", f: 0, g: "99999999999999999999" },
    ],
    [[], ["a={x,2},b[1].c=y,b[2][0]=z"], { a: ["x", 2], b: [null, { c: "y" }, ["z"]] }],
    [[], [String.raw`a\.b=x\,y`, "n=1", "n.m=2"], { "a.b": "x,y", n: { m: 2 } }],
    [[], ["__proto__.x=y"], JSON.parse('{"__proto__": {"x": "y"}}')],
  ])("%j %j", (files, sets, want) => expect(JSON.parse(render("{{ toJson . }}", read(files, ...sets)))).toEqual(want));

  test("a file's number is a float64, and that of --set an int64", () => {
    expect(render("{{ .a }} {{ .b }}", read(["a: 1000000"], "b=1000000"))).toBe("1e+06 1000000");
  });

  test.each(["a", "a=1,b", "=1", "a..b=1", "a[x]=1", "a[70000]=1", "a={x"])("refuses --set %s", (text) => {
    expect(() => read([], text)).toThrow(/does not give a key a value/);
  });

  test("a file must hold a map, and with neither there are no values", () => {
    expect(() => read(["[1]"])).toThrow(/values.yaml must hold a map/);
    expect(read([])).toBeUndefined();
  });
});

test("only kURL's actions have the older `semverCompare`", async () => {
  const item = (kind, opening) =>
    `- ${kind}: {outcomes: [{pass: {message: '${opening} semverCompare "1.29" "1.29.6" }}'}}]}`;
  const items = [
    item("nodeResources", "{{kurl"),
    item("nodeResources", "{{"),
    item("kurlSpec", "{{ kurl"),
    item("kurlSpec", "{{"),
  ];
  expect((await results(specOf(items.join("\n")))).map(({ message }) => message)).toEqual([
    "false",
    "true",
    "false",
    "true",
  ]);
});

describe("KOTS templates that the inputs cannot answer", () => {
  test.each([
    `- memory: {exclude: 'repl{{ ConfigOptionEquals "a" "b" }}'}`,
    `- diskUsage: {collectorName: '{{repl ConfigOption "a" }}'}`,
    `- memory: {outcomes: [{pass: {when: '> repl{{ ConfigOption "a" }}'}}]}`,
    `- memory:\n    outcomes: repl{{ ConfigOption "a" }}`,
    `- memory: {outcomes: [{pass: {message: P}}, {fail: {when: 'repl{{ Cursor }}'}}]}`,
    `- memory: {outcomes: ['repl{{ Cursor }}', {pass: {message: P}}]}`,
    `- memory: {outcomes: [{'repl{{ Cursor }}': {message: F}}, {pass: {message: P}}]}`,
    `- memory: {outcomes: [{pass: {'repl{{ Cursor }}': '> 1Ti'}}]}`,
    `- memory: {outcomes: [{pass: {message: 'repl{{ Cursor }}'}}]}`,
    `- memory: {outcomes: [{pass: {uri: 'repl{{ Cursor }}'}}]}`,
    `- memory: {'repl{{ Cursor }}': true, outcomes: [{pass: {message: P}}]}`,
    `- memory: {newer: ['repl{{ Cursor }}'], outcomes: [{pass: {message: P}}]}`,
    `- memory: {checkName: 'repl{{ Cursor }}', outcomes: [{pass: {message: P}}]}`,
    `- memory: {strict: 'repl{{ Cursor }}', outcomes: [{pass: {message: P}}]}`,
    `- blockDevices: {additionalDeviceTypes: [lvm, 'repl{{ Cursor }}'], outcomes: [{pass: {message: P}}]}`,
    `- {memory: {outcomes: [{pass: {message: P}}]}, 'repl{{ Cursor }}': {}}`,
    `- 'repl{{ Cursor }}': {}`,
    `- repl{{ Cursor }}`,
    `- memory:\n    exclude: {{repl IsAirgap }}`,
    `- memory:\n    checkName: "repl{{ ConfigOption "a" }}"`,
  ])("are the analyzer's error: %s", async (item) => {
    expect(await results(specOf(item, "host"))).toMatchObject([{ status: "error", error: { code: "kots-template" } }]);
  });

  test("are named when they may keep the file from being YAML", async () => {
    const error = await refusal(specOf("- memory: {}\nrepl{{ ReleaseNotes }}\n- cpu: {}", "host"));
    expect([error.code, error.hint]).toEqual(["yaml", expect.stringContaining("`ReleaseNotes` depends on")]);
  });

  test("do not matter in an analyzer that is excluded", async () => {
    const item = "- memory: {exclude: true, checkName: 'repl{{ Cursor }}'}";
    expect(await results(specOf(item, "host"))).toMatchObject([{ status: "excluded" }]);
  });

  test("are not blamed for another mistake", async () => {
    expect(await refusal(specOf("- memory: {exclude: 'repl{{ Cursor }}'", "host"))).toMatchObject({ code: "yaml" });
  });
});
