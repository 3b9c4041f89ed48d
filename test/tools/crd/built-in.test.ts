import { describe, expect, test } from "vitest";
import { builtInKinds } from "../../../src/kubernetes/built-in-schemas.js";
import { isBuiltIn } from "../../../src/kubernetes/built-in.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatValidation, validationCases, validationFindings } from "../../../src/report/validation.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { DECODED } from "./built-in-cases.js";
import { source, widget, widgets } from "./support.js";

const check = (content, options) => validate([source("a.yaml", content)], options);

test.each(DECODED)("%j", (object, field = undefined) => {
  expect(check(object).errors.map((error) => error.field)).toEqual(field ? [field] : []);
});

test.each([
  ["policy/v1beta1", "PodDisruptionBudget", "1.34", "it was removed: move to policy/v1"],
  ["policy/v1beta1", "PodSecurityPolicy", "1.34", "the kind was removed"],
  ["extensions/v1beta1", "Deployment", "1.34", "it was removed: move to apps/v1"],
  ["extensions/v1beta1", "Ingress", "1.34", "it was removed: move to networking.k8s.io/v1"],
  ["resource.k8s.io/v1beta2", "DeviceClass", "1.34", "off by default: move to resource.k8s.io/v1"],
  ["resource.k8s.io/v1", "DeviceClass", "1.33", "v1 comes with 1.34"],
  ["resource.k8s.io/v1", "DeviceClass", "1.34", undefined],
  ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "1.31", undefined],
  ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "1.32", "it was removed"],
  ["v1", "Deployment", "1.34", "did you mean `apps/v1`?"],
  ["apps/v2", "Deployment", "1.34", "did you mean `apps/v1`?"],
  ["apps/v1", "Deploymnet", "1.34", "`Deployment`"],
  ["networking.k8s.oi/v1", "Ingress", "1.34", "did you mean `networking.k8s.io/v1`?"],
  ["rbac.k8s.io/v1", "Role", "1.34", "did you mean `rbac.authorization.k8s.io/v1`?"],
  ["apps.k8s.io/v1", "Deployment", "1.34", "did you mean `apps/v1`?"],
  ["v1", "Lamp", "1.34", "no API server has this kind"],
])("%s %s in %s, whether or not missing CRDs are skipped", (apiVersion, kind, kubernetesVersion, hint) => {
  const { errors } = check({ apiVersion, kind, metadata: { name: "a" } }, { kubernetesVersion, skipMissingCrds: true });
  expect(errors).toMatchObject(hint ? [{ reason: "NotFound", hint: expect.stringContaining(hint) }] : []);
});

describe("a Secret's values are in no report", () => {
  test.each([
    "apiVersion: v1\ndata: {a: 7654321 x}",
    "apiVersion: v1\nstringData: {a: 7654321}",
    "apiVersion: v1\nstringData: 7654321 x",
    "apiVersion: v1\nstrngDta: {a: '7654321'}",
    "apiVersion: v1\na: '7654321'",
    "apiVersion: v1\nstringData: {a: '7654321', a: b}",
    "apiVersion: v1\nstringData: {a: '7654321'}\ntype: 1",
    "apiVersion: v1\ndata: {a: '${A:-7654321}'}",
    "apiVersion: v1\nstringData: {a: '${A:=a}', b: '${B-7654321}'}",
    "apiVersion: v1\nstringData: {a: '${A:=a}', b: '${7654321!}'}",
    "{stringData: {a: '7654321'}, apiVersion: core/v1, kind: Secret}\n---\napiVersion: v1",
  ])("%j", (text) => {
    const result = check(`${text}\nkind: Secret\nmetadata: {name: a}`);
    expect(result.valid).toBe(false);
    const reports = [result, formatValidation(result, noPaint), validationCases(result), validationFindings(result)];
    expect(JSON.stringify(reports)).not.toContain("7654321");
  });
});

test("a Secret inside a custom resource is hidden in `objects`", () => {
  const crd = widgets({ manifest: { type: "object", "x-kubernetes-preserve-unknown-fields": true } });
  const { objects } = check([crd, widget({ manifest: { apiVersion: "v1", kind: "Secret", stringData: { a: "b" } } })]);
  expect(objects[0].spec.manifest.stringData).toEqual({ a: "***HIDDEN***" });
});

test.each([
  [{ type: "string", pattern: "^a" }, 'open"sesame'],
  [{ type: "string", format: "byte" }, "open sesame"],
  [{ type: "integer", maximum: 1 }, 7654321],
  [{ type: "string", "x-kubernetes-validations": [{ rule: "self == ''", messageExpression: "self" }] }, "open sesame"],
])("a Secret inside a custom resource is hidden in the error of %j", (schema, a) => {
  const properties = { kind: { type: "string" }, stringData: { type: "object", properties: { a: schema } } };
  const crd = widgets({ manifest: { type: "object", properties } });
  const result = check([crd, widget({ manifest: { kind: "Secret", stringData: { a } } })]);
  expect(result.errors[0].message).toContain("***HIDDEN***");
  expect(JSON.stringify([result, formatValidation(result, noPaint)])).not.toMatch(/sesame|7654321/);
});

test("every kind that has a schema counts as built in", () =>
  expect(builtInKinds().filter((kind) => !isBuiltIn(kind))).toEqual([]));
