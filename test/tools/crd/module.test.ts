import { expect, test } from "vitest";
import { validateModule } from "../../../src/tools/crd/module.js";
import { failure } from "../../support/errors.js";
import { source, widget, widgets } from "./support.js";

const STATES = ["Processing", "Deleting", "Ready", "Error", "Warning"];

function crd({ state = { type: "string", enum: STATES }, subresources = { status: {} } } = {}) {
  const made = widgets(undefined, { version: { subresources } });
  made.spec.versions[0].schema.openAPIV3Schema.properties.status = { type: "object", properties: { state } };
  return made;
}

function check(files, options) {
  return validateModule(
    {
      list: () => Object.keys(files).sort(),
      read: (path) => (path in files ? source(path, files[path]) : undefined),
    },
    options,
  );
}

const CRD = JSON.stringify(crd());
const TEMPLATE = "{{- if .Values.on }}\nkind: CustomResourceDefinition\n{{- end }}";
const CONFIG = "manifest: dist/all.yaml\ndefaultCR: cr.yaml";
const plain = (more) => ({ "default.yaml": widget(), "crd.yaml": CRD, ...more });
const configured = (more) => ({
  "module-config.yaml": CONFIG,
  "cr.yaml": widget(),
  "dist/all.yaml": `kind: Other\n---\n${CRD}`,
  ...more,
});

test.each([
  ["default.yaml", plain()],
  ["module-config.yaml", configured({ "default.yaml": "[" })],
  ["a CRD before a template", plain({ "crd.yaml": `${CRD}\n---\n${TEMPLATE}`, "a.tpl": TEMPLATE })],
  [
    "the first CRD of the group and kind",
    plain({ "a.yaml": widgets({}, { group: "other.com" }), "z.yaml": widgets({}) }),
  ],
])("valid: %s", (_, files) => {
  expect(check(files)).toMatchObject({ valid: true, warnings: [], documents: [{ type: "crd" }, { type: "resource" }] });
});

test("a config may name no default resource", () =>
  expect(check(plain({ "module-config.yaml": "manifest: crd.yaml" }))).toMatchObject({ valid: true, documents: [] }));

test.each([
  [{}],
  [{ "crd.yaml": "[" }],
  [{ "module-config.yaml": "# none yet" }],
  [{ "default.yaml": "# none yet" }],
  [{ "module-config.yaml": "defaultCR: cr.yaml", "cr.yaml": "---" }],
])("nothing to check in %j", (files) =>
  expect(() => check(files)).toThrow(expect.objectContaining({ code: "nothing-to-check" })),
);

test("an empty file says nothing about the module", () =>
  expect(() => check({ "default.yaml": "" })).toThrow(expect.objectContaining({ code: "empty" })));

test.each([
  ["must be of type integer", plain({ "default.yaml": widget({ size: "x" }) })],
  ["may not have a status", plain({ "default.yaml": widget({}, { status: {} }) })],
  ["status subresource", plain({ "crd.yaml": crd({ subresources: {} }) })],
  ["`status.state` of type string", plain({ "crd.yaml": crd({ state: { type: "integer" } }) })],
  ["no CRD found", plain({ "crd.yaml": `name: {{ .name }}\n---\n${CRD}` })],
  ["no CRD found", plain({ "crd.yaml": `- a\n---\n${CRD}` })],
  ["no CRD found", configured({ "dist/all.yaml": "# none", "crd.yaml": CRD })],
  ["must be a custom resource", plain({ "default.yaml": { apiVersion: "apps/v1", kind: "Deployment" } })],
  ["second document", plain({ "default.yaml": "a: 1\n---\nb: 2" })],
  ["not valid YAML", plain({ "default.yaml": "[" })],
  ["must be a map", configured({ "module-config.yaml": "[a]" })],
  ["`manifest` must name a file", configured({ "module-config.yaml": "defaultCR: cr.yaml" })],
  ["does not exist", configured({ "module-config.yaml": "defaultCR: other.yaml" })],
  ["absolute path", configured({ "module-config.yaml": "defaultCR: /cr.yaml" })],
])("invalid: %s", (message, files) => {
  expect(check(files).errors).toMatchObject([{ message: expect.stringContaining(message), line: expect.any(Number) }]);
});

test.each([
  [undefined, "Processing, Deleting, Ready, Error"],
  [["Ready", "Error", "Deleting"], "list Processing"],
])("the states %j are a warning", (states, message) => {
  const result = check(plain({ "crd.yaml": crd({ state: { type: "string", enum: states } }) }));
  expect(result).toMatchObject({ valid: true, warnings: [{ message: expect.stringContaining(message) }] });
});

const SAMPLES = { "config/samples/cr.yaml": widget(), "config/crd/bases/widgets.yaml": CRD };
const RELEASE = "https://example.com/download/1.0";

test.each([
  [{ "module-config-template.yaml": `version:\n${CONFIG}` }],
  [{ "module-config-template.yaml": "defaultCR: cr.yaml" }],
  [{ "module-config.yaml": `manifest: ${RELEASE}/all.yaml\ndefaultCR: ${RELEASE}/cr.yaml` }],
])("before a release is built: %j", (config) => {
  expect(check({ ...config, ...SAMPLES })).toMatchObject({ valid: true, objects: [{ kind: "Widget" }] });
  expect(check({ ...config, ...SAMPLES, "config/samples/cr.yaml": widget({ size: "x" }) }).valid).toBe(false);
});

test.each([
  ["defaultCR: other.yaml", "does not exist"],
  ["defaultCr: cr.yaml", "no field"],
  ["defaultCR: [cr.yaml]", "must be text"],
])("the template %j is invalid", (text, message) => {
  const { errors } = check({ "module-config-template.yaml": text, ...SAMPLES });
  expect(errors).toMatchObject([{ message: expect.stringContaining(message), line: 1 }]);
});

test("a URL is not fetched, and gives no verdict", () => {
  const files = configured({ "module-config.yaml": "defaultCR: https://example.com/cr.yaml" });
  expect(failure(() => check(files))).toMatchObject({ code: "remote", line: 1 });
});

test.each([plain, configured])("placeholders are filled in the default resource and its CRD: %#", (layout) => {
  const resource = widget({}, { metadata: { name: "${NAME}" } });
  const definition = CRD.replace("Namespaced", "${SCOPE:=Namespaced}");
  const files = layout({
    "default.yaml": resource,
    "cr.yaml": resource,
    "crd.yaml": definition,
    "dist/all.yaml": definition,
  });
  expect(check(files, { placeholders: { NAME: "a" } })).toMatchObject({ errors: [], objects: [widget()] });
  expect(check(files).errors).toMatchObject([{ message: "the placeholder NAME has no value" }]);
});
