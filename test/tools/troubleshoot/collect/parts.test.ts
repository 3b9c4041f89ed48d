import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeJson } from "../../../../src/base/values/json.js";
import { analyze, checkRequirements, compile, defineAnalyzer, openDocuments, validate } from "../../../../src/index.js";
import { ask, fakeCluster, KURL, object, spec } from "../../../sources/cluster/server.js";
import { kwhen, startKwhen } from "../../../support/cli.js";
import { collectFrom, passIf, plain, rule, statuses } from "./support.js";

const env = [
  { name: "LEVEL", value: "debug" },
  { name: "X", value: "unmarked" },
];
const objects = [
  object("Pod", "shop/web", {
    metadata: { labels: { app: "unmarked" }, creationTimestamp: null },
    spec: { containers: [{ image: "web:1", args: ["serve", "unmarked"], env }] },
    status: { phase: "Running" },
  }),
  object("Node", "n1", { status: { capacity: { cpu: "4" } } }),
  object("Event", "default/e", { reason: "Pulled", message: "unmarked" }),
  object("Secret", "shop/db", { data: { dsn: "hunter2" } }),
  object("Installer", "default/kurl", { spec: { kubernetes: { version: "1.29.3", certKey: "hunter2" } } }),
  object("CustomResourceDefinition", "as.example.com", { spec: { group: "example.com", names: { kind: "A" } } }),
];
const collected = (analyzers, options) => collectFrom({ objects, apis: KURL }, spec(analyzers), options);
const WEB = "resource('Pod', 'web')";
const ofWeb = (expression) => `([${WEB}] | map(${expression}))[0]`;
const IDENTITY = { apiVersion: "v1", kind: "Pod", metadata: { name: "web", namespace: "shop" } };

describe("what is saved", () => {
  test.each([
    ["resources('Pod') | count", {}],
    [`${WEB}.status.phase`, { status: { phase: "Running" } }],
    [`${WEB}.status | keys`, { status: { phase: null } }],
    [`'phase' in ${WEB}.status`, { status: { phase: null } }],
    [`${WEB}.spec.containers[0].args[0]`, { spec: { containers: [{ args: ["serve", null] }] } }],
    [
      `${WEB}.spec.containers[0].env | filter(.name == 'LEVEL') | map(.value)`,
      { spec: { containers: [{ env: [env[0], { name: "X" }] }] } },
    ],
    [`${WEB}.spec['containers'][0] > 1`, { spec: { containers: [{}] } }],
  ])("of %s", async (expression, parts) => {
    const { read, tar } = await collected([rule(expression), rule("resources('Pod') != []")]);
    expect(read("pods/shop.json")).toEqual({ kind: "PodList", apiVersion: "v1", items: [{ ...IDENTITY, ...parts }] });
    expect(tar("-xO")).not.toContain("unmarked");
  });

  test("by a built-in analyzer", async () => {
    const pod = object("Pod", "shop/web", { ...objects[0], status: { phase: "Failed", podIP: "unmarked" } });
    const analyzer = { clusterPodStatuses: { outcomes: [{ fail: { when: "!= Healthy" } }] } };
    const { tar, result } = await collectFrom({ objects: [pod] }, spec([analyzer]));
    expect(result.missing).toEqual([]);
    expect(tar("-xO")).toContain("Failed");
    expect(tar("-xO")).not.toContain("unmarked");
  });

  test("no question that a rule made of a secret is in the record", async () => {
    const questions = [
      `${WEB}.metadata.labels[dsn]`,
      "resources('Pod', dsn)",
      "resources(dsn)",
      "file(dsn)",
      "files(dsn)",
    ];
    const { tar } = await collected(
      questions.map((one) => rule(`let dsn = resource('Secret', 'db').data.dsn | lower; ${one} == null`)),
    );
    expect(tar("-xO")).not.toContain("hunter2");
  });

  test("nor is the fingerprint of a rule that was given one", async () => {
    const fingerprints = async (variables) =>
      (await collected([rule("resource('Secret', 'db').data.dsn != null")], { variables })).read(
        "kwhen-collection.json",
      ).unaffectedRules;
    expect(await fingerprints({ wanted: "a" })).toHaveLength(1);
    expect(await fingerprints({ password: "a" })).toEqual([]);
  });

  test("the record has a note once, however many objects it is true of", async () => {
    const pods = Array.from({ length: 50 }, (_, at) => object("Pod", `shop/p${at}`, { spec: { [`unread${at}`]: at } }));
    const { read } = await collectFrom(
      { objects: pods },
      spec([rule("resources('Pod') | none(.spec.hostIPC or .spec.hostPID)")]),
    );
    expect(read("kwhen-collection.json")).toMatchObject({ format: 2 });
    expect(read("kwhen-collection.json").parts).toEqual({
      notes: [{ within: { spec: { empty: ["hostIPC", "hostPID"] } } }],
      files: { "cluster-resources/pods/shop.json": pods.map(() => 0) },
    });
  });

  test("--whole-objects saves the rest too", async () => {
    const { folder, kubeconfig } = await fakeCluster({ objects });
    fs.writeFileSync(path.join(folder, "spec.yaml"), spec([rule("resources('Pod') != []")]));
    const args = ["collect", "spec.yaml", "--cluster", "--kubeconfig", kubeconfig, "--to", "b.tgz", "--whole-objects"];
    expect(await startKwhen(args, folder).ended).toMatchObject({ status: 0 });
    expect(await ask(await openDocuments(path.join(folder, "b.tgz")), WEB)).toEqual({
      ...objects[0],
      ...IDENTITY,
      metadata: objects[0].metadata,
    });
  });
});

describe("a part that was not read", () => {
  const READ = [
    rule(
      ofWeb("[.spec.nodeName, .metadata.creationTimestamp, .spec.containers[0].args[0], 'app' in .metadata.labels]"),
    ),
    rule("[resources('Node'), resources('Event'), resources('Installer'), resources('crd')] != []"),
  ];

  test("is an error in an expression, while what was found absent is null", async () => {
    const { bundle } = await collected(READ);
    const known = ofWeb(
      "[.spec.nodeName, .metadata.creationTimestamp, .spec.containers[1], .spec.containers[0].args | length]",
    );
    expect(await ask(bundle, known)).toEqual([null, null, null, 2]);
    for (const route of [
      ".status",
      ".spec.hostname ?? 1",
      ".spec['then']",
      ".spec['constructor']",
      ".metadata.labels.app",
      ".spec.containers[0].args[1]",
      ".spec.containers[*].image",
      ".spec.containers[0].args | any(. == 'x')",
      "'status' in .",
      ".spec | keys",
      ".spec | length",
      ".spec == {}",
      "[.spec, {}] | unique",
      ". | toJson",
      ". | jsonpath($..image)",
      ". | jsonpath($.spec.containers[?@.image])",
      ". | condition('Ready')",
      ". | matchesLabels('!tier')",
    ]) {
      const expression = ofWeb(route);
      await expect(ask(bundle, expression), route).rejects.toMatchObject({ code: "not-collected" });
      expect(compile(expression).explain(null, {}, bundle).error?.code, route).toBe("not-collected");
    }
  });

  test("is an error in every analyzer and template", async () => {
    const { bundle } = await collected(READ);
    const pod = { kind: "Pod", namespace: "shop", name: "web" };
    const templates = [
      ".Value.status",
      "toJson .Value",
      "range .Value }}{{ end",
      "len .Value",
      'hasKey .Value "status"',
      ".Value",
    ];
    const analyzers = [
      ...templates.map((action) => ({
        clusterResource: { ...pod, outcomes: [{ pass: { message: `{{ ${action} }}` } }] },
      })),
      { clusterResource: { ...pod, yamlPath: "status", expectedValue: "null", outcomes: passIf("true") } },
      { clusterResource: { ...pod, regex: "x", outcomes: passIf("false") } },
      { clusterPodStatuses: { outcomes: passIf("== Healthy") } },
      { clusterContainerStatuses: { outcomes: passIf("== Healthy") } },
      { nodeResources: { outcomes: passIf("sum(cpuCapacity) < 1") } },
      { containerRuntime: { outcomes: passIf("!= docker") } },
      { event: { reason: "Failed", outcomes: passIf("false") } },
      { kurlSpec: { outcomes: passIf("not weave") } },
    ];
    for (const explain of [false, true]) {
      const { results } = await analyze(spec(analyzers), bundle, { explain });
      expect(results.map(({ error }) => error?.code)).toEqual(analyzers.map(() => "not-collected"));
    }
  });

  test("is an error where a broken message would be passed over", async () => {
    const event = (message) => ({ event: { reason: "Pulled", outcomes: [{ pass: { when: "true", message } }] } });
    const { bundle } = await collected([event("{{ .Reason }}")]);
    const { results } = await analyze(spec([event("{{ .Reason }}"), event("{{ toJson . }}")]), bundle);
    expect(results).toMatchObject([{ message: "Pulled" }, { error: { code: "not-collected" } }]);
  });

  test("is an error for the other commands", async () => {
    const { bundle, to } = await collected(READ);
    const resource = JSON.stringify({ apiVersion: "example.com/v1", kind: "A", metadata: { name: "a" } });
    expect(() => validate([{ name: "a.yaml", text: resource }], { documents: bundle })).toThrow(
      /of CustomResourceDefinition .* not collected/,
    );
    const owned = [{ name: "as.example.com", version: "v1", kind: "A" }];
    const csv = {
      apiVersion: "operators.coreos.com/v1alpha1",
      kind: "ClusterServiceVersion",
      metadata: { name: "a", namespace: "shop" },
      spec: { customresourcedefinitions: { owned }, install: { strategy: "deployment", spec: {} } },
    };
    await expect(checkRequirements(JSON.stringify(csv), bundle)).rejects.toThrow(
      /of CustomResourceDefinition .* not collected/,
    );
    expect(kwhen(["eval", `${WEB}.spec`, "--from", to])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the whole `.spec` of Pod shop/web was not collected"),
    });
  });

  test("is not shown as empty in an explanation", async () => {
    const { bundle } = await collected(READ);
    await ask(bundle, WEB);
    expect(compile(`${WEB}.spec`).explain(null, {}, bundle).parts[0].value).toBe("{... collected in part}");
  });

  test("a file that has lost an object is refused, as the notes would fit the wrong ones", async () => {
    const { tar, folder } = await collected(READ);
    tar("-x", "--strip-components=1", "-C", folder);
    fs.writeFileSync(path.join(folder, "cluster-resources/pods/shop.json"), "[]");
    await expect(ask(await openDocuments(folder), WEB)).rejects.toThrow(/does not have the objects that were saved/);
  });
});

describe("collect says what the bundle will not give", () => {
  test("an analyzer that reads something else the next time", async () => {
    const subjects = (_, context) => {
      const [pod] = context.objects("Pod");
      return { status: "pass", message: context.documents.sourceType === "cluster" ? pod.kind : pod.status.phase };
    };
    const analyzers = [defineAnalyzer({ kind: "fickle", scope: "cluster", doc: "", title: "Fickle", subjects })];
    const { result } = await collected([{ fickle: {} }], { analyzers });
    expect(result.missing).toEqual([expect.stringMatching(/gives other results on the bundle/)]);
  });

  test("a spec that is rendered from a secret", async () => {
    const { result } = await collected([rule("'{{kurl .Installer.Spec.Kubernetes.CertKey }}' != ''")]);
    expect(result.missing[0]).toMatch(/cannot be rendered from the bundle: .*"certKey"/);
  });
});

test("a bundle of format 1 opens whole", async () => {
  const bundle = await openDocuments(path.join(import.meta.dirname, "fixtures/format-1.tar.gz"));
  expect(statuses(await analyze(spec([rule("resources('Pod') | toJson | contains('web:1')")]), bundle))).toBe("pass");
  expect(await ask(bundle, ofWeb("[.status, .spec.containers[0].image, .metadata.annotations | keys]"))).toEqual([
    null,
    "web:1",
    ["kubectl.kubernetes.io/last-applied-configuration", "team"],
  ]);
  const password = `${WEB}.spec.containers[0].env[0].value == 'x'`;
  await expect(ask(bundle, password)).rejects.toMatchObject({ code: "removed-value" });
});

test("the rules that were collected for give the cluster's results, and any other gives them or is refused", async () => {
  const key = fc.constantFrom("a", "b", "then", "0");
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "x", "", true),
      tie("map"),
      fc.array(tie("value"), { maxLength: 3 }),
    ),
    map: fc.dictionary(key, tie("value"), { maxKeys: 3, size: "max", noNullPrototype: true }),
  }));
  const step = fc.oneof(
    { weight: 4, arbitrary: key.map((name) => `['${name}']`) },
    fc.constantFrom("[0]", "[-1]", "[*]"),
  );
  const paths = fc.array(step, { maxLength: 2 }).map((steps) => `.spec${steps.join("")}`);
  const FORMS = [
    "@ == @",
    "@ != null",
    "@ | keys",
    "@ | values | length",
    "@ | length",
    "'a' in @",
    "1 in @",
    "@ | toJson",
    "@ | any(. == 1)",
    "[@, @] | unique | count",
    "@ | jsonpath($..a) | count",
    "@ | jsonpath($[?@.b]) | count",
    "@ | entries | map(.key)",
    "@ ?? @",
  ];
  const ACTIONS = [".Value", "toJson .Value", "kindOf .Value", "if .Value }}some{{ end", ".Value.a", "len .Value"];
  const analyzer = fc
    .tuple(fc.constantFrom(...FORMS), paths, paths, fc.constantFrom(...ACTIONS))
    .map(([form, first, second, action]) => ({
      expression: {
        each: `resources('Widget') | map(${form.replace(/@(?!\.)/, first).replace(/@(?!\.)/, second)})`,
        outcomes: [
          { warn: { when: ". == true" } },
          { fail: { when: '{{ kindIs "slice" .Value }}' } },
          { pass: { message: `{{ ${action} }}` } },
        ],
      },
    }));
  const analyzers = (count) => fc.array(analyzer, { minLength: count, maxLength: count });
  const seen = { same: 0, refused: 0 };
  const property = fc.asyncProperty(
    fc.array(map, { minLength: 1, maxLength: 2 }),
    analyzers(3),
    analyzers(10),
    async (specs, own, later) => {
      const widgets = specs.map((spec, at) => object("Widget", `n${at}/w`, { spec }));
      const { live, bundle, result, stop } = await collectFrom({ objects: widgets }, spec(own));
      expect(result.missing).toEqual([]);
      expect(plain(await analyze(spec(own), bundle, { explain: true }))).toEqual(plain(await analyze(spec(own), live)));
      for (const text of later.map((one) => spec([one]))) {
        const saved = await analyze(text, bundle);
        if (saved.results.some(({ error }) => error?.code === "not-collected")) seen.refused++;
        else {
          expect(writeJson(plain(saved))).toBe(writeJson(plain(await analyze(text, live))));
          if (saved.results.every(({ error }) => !error)) seen.same++;
        }
      }
      stop();
    },
  );
  await fc.assert(property, { numRuns: 40 });
  expect(Math.min(seen.same, seen.refused)).toBeGreaterThan(40);
});
