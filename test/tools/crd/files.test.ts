import { describe, expect, test, vi } from "vitest";
import { memoryDocuments } from "../../../src/sources/memory.js";
import * as definitions from "../../../src/tools/crd/crd/definition.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { failure } from "../../support/errors.js";
import { brief, source, widget, widgets } from "./support.js";

const check = (contents, options) =>
  validate(
    contents.map((content, index) => source(`${index}.yaml`, content)),
    options,
  );
const HEAD = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";
const ruled = (rule) => ({ type: "integer", "x-kubernetes-validations": [{ rule }] });

describe("finding the CRD", () => {
  test("in any order, and in a List", () => {
    const result = check([widget({ size: 1 }), { kind: "List", items: [widget({ size: "x" }), widgets()] }]);
    expect(result.documents.map(({ type, status }) => `${type} ${status}`)).toEqual([
      "resource valid",
      "resource invalid",
      "crd valid",
    ]);
  });

  test.each([
    [{ kind: "Queue" }, "add the file"],
    [{ kind: "Widgit" }, "kind `Widget` of group `example.com`"],
    [{ apiVersion: "v1" }, "kind `Widget` of group `example.com`"],
    [{ apiVersion: "apps/v1" }, "kind `Widget` of group `example.com`"],
    [{ apiVersion: "example.com/v2" }, "its CRD serves v1"],
  ])("a resource with %j has none, and is never valid", (change, hint) => {
    expect(check([widgets(), widget({}, change)]).errors).toMatchObject([
      { reason: "NotFound", hint: expect.stringContaining(hint) },
    ]);
  });

  test("a refused CRD judges nothing", () => {
    expect(check([widgets({ size: {} }), widget()]).errors.at(-1)).toMatchObject({
      file: "1.yaml",
      hint: "correct the CRD first",
    });
    expect(brief(check([{ ...widgets(), apiVersion: "apiextensions.k8s.io/v1beta1" }]).errors)).toEqual([
      "NotFound apiVersion",
    ]);
  });

  test("two copies are fine, and two different ones are not", () => {
    expect(check([widgets(), widgets(), widget()]).valid).toBe(true);
    expect(check([widgets(), widgets({})]).valid).toBe(true);
    expect(brief(check([widgets(), widgets({}), widget()]).errors)).toEqual(["ConflictingDefinition"]);
  });

  test("from a cluster's documents, unless the inputs have it", () => {
    const redacted = widgets(undefined, {
      conversion: { strategy: "Webhook", webhook: { clientConfig: { caBundle: "***" } } },
    });
    const documents = memoryDocuments({ objects: [redacted] });
    expect(brief(check([widget({ size: "x" })], { documents }).errors)).toEqual(["FieldValueTypeInvalid spec.size"]);
    expect(check([widget({ size: "x" }), widgets({ size: { type: "string" } })], { documents }).valid).toBe(true);
    expect(
      check([widget()], { documents: memoryDocuments({ objects: [widgets({ size: {} })] }) }).errors[0].hint,
    ).toContain("Required value");
  });

  test("it is compiled once for all resources", () => {
    const compile = vi.spyOn(definitions, "compileCrd");
    expect(check([Array(1000).fill(widget()), widgets()]).objects).toHaveLength(1000);
    expect(compile).toHaveBeenCalledOnce();
  });
});

describe("what is no custom resource", () => {
  const skipped = [{ apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" }, "replicas: 1", "text"];

  test("is skipped", () => {
    const reasons = check([widgets(), ...skipped]).documents.map(({ skipped }) => skipped);
    expect(reasons).toEqual([undefined, "configuration", "no-object", "no-object"]);
  });

  test("is nothing to check, unless that is allowed", () => {
    expect(failure(() => check(skipped))).toMatchObject({
      code: "nothing-to-check",
      hint: expect.stringContaining("configuration, no-object"),
    });
    expect(failure(() => check(["---\n"])).code).toBe("nothing-to-check");
    expect(check(skipped, { allowEmpty: true }).valid).toBe(true);
  });

  test("an empty file is a warning", () => {
    expect(check([widgets(), "# nothing"]).warnings).toMatchObject([{ reason: "EmptyFile", file: "1.yaml" }]);
  });

  test("half an object is an error", () => {
    expect(brief(check(["spec: {}"]).errors)).toEqual(["FieldValueRequired apiVersion", "FieldValueRequired kind"]);
  });
});

describe("places", () => {
  const crd = widgets({
    size: { type: "integer" },
    rows: { type: "array", items: { type: "object", required: ["id"], properties: { id: { type: "string" } } } },
    map: { type: "object", maxProperties: 5, additionalProperties: ruled("self > 0") },
  });

  test.each([
    ["spec:\n  szie: 1", { field: "spec.szie", line: 5, column: 3, hint: "did you mean `size`?" }],
    ["spec:\n  size: big", { field: "spec.size", line: 5, column: 9, object: "Widget a" }],
    ["spec:\n  size: 1\n  size: big", { reason: "DuplicateField", field: "spec.size", line: 6, column: 3 }],
    ["spec:\n  rows:\n  - id: a\n  - {}", { field: "spec.rows[1].id", line: 7 }],
    ["spec:\n  rows:\n  - id: no", { line: 6, hint: "put quotes around the value" }],
    ["spec:\n  map:\n    a.b: 0", { field: "spec.map[a.b]", line: 6, column: 10 }],
  ])("%j", (text, error) => expect(check([crd, HEAD + text]).errors).toMatchObject([error]));

  test("a duplicate in JSON, inside a List", () => {
    const text = `{"kind": "List", "items": [${JSON.stringify(widget({ size: 1 })).replace('"size":1', '"size":1,"size":2')}]}`;
    expect(brief(check([crd, text]).errors)).toEqual(["DuplicateField spec.size"]);
  });

  test("a compile error points into its rule", () => {
    const file = source("crd.json", widgets({ size: ruled("self > 0 && other") }));
    const [{ line, column }] = validate([file]).errors;
    expect(file.text.split("\n")[line - 1].slice(column - 1)).toBe('other"');
  });
});

describe("warnings", () => {
  const old = { ...widgets({ size: { type: "integer" }, gone: { type: "string" } }).spec.versions[0], storage: false };
  const versions = [old, { ...widgets().spec.versions[0], name: "v2" }];
  const webhook = {
    strategy: "Webhook",
    webhook: { clientConfig: { url: "https://example.com" }, conversionReviewVersions: ["v1"] },
  };

  test.each([
    [widgets({}, { version: { deprecated: true } }), {}, ["Deprecated apiVersion"]],
    [widgets({ size: ruled("true") }), { size: "x" }, ["RulesNotChecked"]],
    [widgets({}, { versions }), { gone: "a" }, ["IgnoredField spec.gone"]],
    [widgets({}, { versions, conversion: webhook }), { gone: "a" }, []],
    [
      widgets({ rows: { type: "array", items: { type: "string", maxLenght: 1 } } }),
      {},
      [expect.stringMatching(/^IgnoredField .*items.maxLenght$/)],
    ],
  ])("%#", (crd, spec, warnings) => expect(brief(check([crd, widget(spec)]).warnings)).toEqual(warnings));
});

describe("stored objects", () => {
  const crd = widgets({ size: ruled("self >= oldSelf") });
  const at = (namespace, size, name = "a") => widget({ size }, { metadata: { name, namespace } });
  const update = (resources, stored, definition = crd) =>
    check([definition, ...resources], { old: [source("old.json", stored)] });

  test("are matched by namespace where both have one", () => {
    expect(update([at("x", 2)], [at("x", 1), at("y", 3)]).valid).toBe(true);
    expect(update([at("y", 2)], [at("x", 1), at("y", 3)]).valid).toBe(false);
    expect(update([at(undefined, 2)], [at("y", 3)]).valid).toBe(false);
    expect(failure(() => update([at(undefined, 2)], [at("x", 1), at("y", 3)]))).toMatchObject({
      code: "ambiguous",
      file: "old.json",
    });
  });

  test("a resource without one is new, but one of them must be used", () => {
    expect(brief(update([at("x", 2), at("x", 0, "b")], [at("x", 1)]).warnings)).toEqual(["NoStoredObject"]);
    expect(failure(() => update([at("x", 2)], [at("x", 1, "b")])).message).toContain("old.json");
    expect(failure(() => update([], [at("x", 1)])).code).toBe("usage");
  });

  test("one of another version is converted, unless that takes a webhook", () => {
    const stored = [{ ...at("x", 3), apiVersion: "example.com/v0" }];
    const conversion = {
      strategy: "Webhook",
      webhook: { clientConfig: { url: "https://example.com" }, conversionReviewVersions: ["v1"] },
    };
    expect(update([at("x", 2)], stored).valid).toBe(false);
    expect(
      failure(() => update([at("x", 2)], stored, { ...crd, spec: { ...crd.spec, conversion } })).message,
    ).toContain("webhook");
  });

  test("the status subresource keeps the stored status", () => {
    const withStatus = widgets({}, { version: { subresources: { status: {} } } });
    withStatus.spec.versions[0].schema.openAPIV3Schema.properties.status = { type: "string" };
    expect(update([widget({}, { status: "new" })], [widget({}, { status: "old" })], withStatus).objects[0].status).toBe(
      "old",
    );
  });
});

describe("limits", () => {
  test.each([
    ["é", 1.5],
    ["\x01", 0.5],
  ])("a request has at most 3 MiB, also of %j", (character, millions) => {
    const text = widget({ text: character.repeat(millions * 2 ** 20) });
    expect(brief(check([widgets({ text: { type: "string" } }), text]).errors)).toEqual(["RequestEntityTooLarge"]);
  });

  test("defaults that multiply run out of steps", () => {
    let nested = { type: "string", default: "a" };
    for (let depth = 0; depth < 12; depth++)
      nested = { type: "array", default: Array(10).fill({}), items: { type: "object", properties: { a: nested } } };
    const error = failure(() => check([widgets({ a: nested }), widget()], { limits: { steps: 100_000 } }));
    expect(error).toMatchObject({ code: "limit", file: "1.yaml" });
  });

  test.each(['"\\'.repeat(40_000), "!".repeat(90_000), `${"[".repeat(50_000)}`, "1".repeat(100_001)])(
    "a hostile rule is only refused %#",
    (rule) => {
      expect(check([widgets({ size: ruled(rule) })]).errors).toMatchObject([
        { message: expect.stringContaining("compilation failed") },
      ]);
    },
  );
});
