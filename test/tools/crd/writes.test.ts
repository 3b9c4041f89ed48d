import { describe, expect, test } from "vitest";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { formatValidation } from "../../../src/report/validation.js";
import { noPaint } from "../../../src/report/terminal.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { ARRIVALS, check, crdOf, STATUS_CRD, STATUS_WRITES, thing, UPDATES, withRule } from "./cases/writes.js";
import { brief, source, widget, widgets } from "./support.js";

const GROUP = "example.com";
const fieldsOf = ({ errors }) => errors.map(({ field }) => field).sort();

describe("a CRD's update", () => {
  test.each(UPDATES)("%s", (_, before, after, fields) => {
    expect(fieldsOf(check([crdOf(GROUP, after)], { old: crdOf(GROUP, before) }))).toEqual(fields);
  });

  test("the stored status counts, and the new one does not", () => {
    const old = { ...crdOf(GROUP), status: { storedVersions: ["v1", "v0"] } };
    const crd = { ...crdOf(GROUP), status: { storedVersions: ["v1"] } };
    expect(fieldsOf(check([crd], { old }))).toEqual(["status.storedVersions[1]"]);
  });

  test.each([
    [{ conditions: [], storedVersions: [] }, ["spec.scope"]],
    [{ conditions: [{ type: "Established", status: "False" }] }, []],
  ])("the scope is fixed once it is established: %j", (status, fields) => {
    const old = { ...crdOf(GROUP), status };
    expect(fieldsOf(check([crdOf(GROUP, { scope: "Namespaced" })], { old }))).toEqual(fields);
  });

  test("a rule may stay too dear only while its schema is unchanged", () => {
    const list = { type: "array", maxItems: 2000, items: { type: "integer" } };
    const dear = { ...list, "x-kubernetes-validations": [{ rule: "self.all(a, self.all(b, a <= b))" }] };
    const old = widgets({ dear });
    expect(check([old]).valid).toBe(false);
    expect(check([old], { old }).valid).toBe(true);
    expect(check([widgets({ dear, list })], { old }).valid).toBe(false);
  });

  test("a placeholder may stay in a CA bundle, but not come", () => {
    const withBundle = (caBundle) => {
      const clientConfig = { url: "https://example.com", caBundle };
      const webhook = { clientConfig, conversionReviewVersions: ["v1"] };
      return crdOf(GROUP, { conversion: { strategy: "Webhook", webhook } });
    };
    const [placeholder, real] = [withBundle("Cg=="), withBundle(btoa("-----BEGIN CERTIFICATE-----\n"))];
    expect(fieldsOf(check([placeholder], { old: real }))).toEqual(["spec.conversion.webhookClientConfig.caBundle"]);
    expect(check([placeholder], { old: placeholder }).valid).toBe(true);
    expect(check([real], { old: placeholder }).valid).toBe(true);
  });

  test("it is matched by name, among copies and patches", () => {
    const [crd, other] = [crdOf(GROUP), crdOf("other.example.com")];
    const update = (inputs, old) => validate([source("new.json", inputs)], { old: [source("old.json", old)] });
    expect(update([crd], [{ ...crd, spec: { conversion: {} } }, crd, crd]).warnings).toEqual([]);
    expect(brief(update([crd, other], [crd]).warnings)).toEqual(["NoStoredObject"]);
    expect(() => update([crd], [other])).toThrow("no object in old.json");
    expect(() => update([crd], [crd, crdOf(GROUP, { scope: "Namespaced" })])).toThrow("two forms");
    expect(() => update([crd], [{ ...crd, apiVersion: "apiextensions.k8s.io/v1beta1" }])).toThrow("must be given as");
  });
});

describe("a write to the status", () => {
  const write = (old, resource, options) =>
    check([STATUS_CRD, thing("a", resource)], { old: old && thing("a", old), subresource: "status", ...options });

  test.each(STATUS_WRITES)("%s", (_, old, resource, fields) => expect(fieldsOf(write(old, resource))).toEqual(fields));

  test("it takes only the status, with its defaults", () => {
    const [stored] = write({}, { spec: { size: 7 }, status: { count: 1 } }).objects;
    expect(stored).toEqual(thing("a", { status: { count: 1, phase: "Up" } }));
  });

  test("without a stored object, that is the new one less its status", () => {
    expect(write(undefined, { status: { count: 5 } }).valid).toBe(true);
    expect(fieldsOf(write(undefined, { status: { count: 6 } }))).toEqual([""]);
  });

  test("before 1.33, an untouched value is not let off a rule", () => {
    const [old, resource] = [1, 2].map((count) => ({ status: { count, even: 3 } }));
    const verdicts = ["1.32", "1.33"].map((kubernetesVersion) => write(old, resource, { kubernetesVersion }).valid);
    expect(verdicts).toEqual([false, true]);
  });

  test("it needs the subresource, and a resource", () => {
    expect(brief(check([widgets(), widget()], { subresource: "status" }).errors)).toEqual(["NotFound"]);
    expect(() => check([STATUS_CRD], { subresource: "status" })).toThrow("no custom resource");
  });
});

describe("releases", () => {
  const MINORS = [31, 32, 33, 34];

  test.each(ARRIVALS)("%j is new from 1.%i, and stored a release earlier", (rule, first) => {
    const crd = crdOf(GROUP, withRule(rule));
    const takers = (old) => MINORS.filter((minor) => check([crd], { old, kubernetesVersion: `1.${minor}` }).valid);
    expect(takers(undefined)).toEqual(MINORS.filter((minor) => minor >= first));
    expect(takers(crdOf(GROUP))).toEqual(MINORS.filter((minor) => minor >= first));
    expect(takers(crd)).toEqual(MINORS.filter((minor) => minor >= first - 1));
  });

  test("an edited rule is a new one, and the hint names its release", () => {
    const [old, crd] = ["isSemver(self.name)", "isSemver( self.name)"].map((rule) => crdOf(GROUP, withRule(rule)));
    expect(check([crd], { old, kubernetesVersion: "1.33" }).errors[0].hint).toContain("from Kubernetes 1.34");
  });

  test.each([
    ["self.list.sort() == [1, 2, 2, 3]", true],
    ["self.list.distinct() == [3, 2, 1]", true],
    ["self.list.slice(1, 3) == [2, 1]", true],
    ["self.list.slice(1, 5).size() >= 0", false],
  ])("a cluster's own CRD runs %s", (rule, valid) => {
    const documents = memoryDocuments({ objects: [crdOf("status.example.com", withRule(rule))] });
    const { errors } = check([thing("a", { spec: { list: [3, 2, 1, 2] } })], { documents });
    expect(errors.map(({ message }) => message)).toEqual(valid ? [] : [expect.stringContaining("cannot slice")]);
  });

  test.each([
    [undefined, undefined, "1.34", "CRD: valid"],
    [undefined, "v1.32.4-eks-1", "1.32", "as Kubernetes 1.32: valid"],
    ["v1.33.1", "v1.32.4", "1.33", "as Kubernetes 1.33: valid"],
    ["1.28", undefined, "1.31", "as Kubernetes 1.31, the nearest to 1.28"],
    [undefined, "v1.40.0", "1.34", "as Kubernetes 1.34, the nearest to 1.40"],
  ])("asked for %s with a source of %s", (kubernetesVersion, gitVersion, used, summary) => {
    const files = gitVersion && { "cluster-info/cluster_version.json": { info: { gitVersion } } };
    const result = check([crdOf(GROUP)], { kubernetesVersion, documents: memoryDocuments({ files }) });
    expect(result.toJSON().kubernetesVersion).toBe(used);
    expect(formatValidation(result, noPaint)).toContain(summary);
  });

  test.each(["tomorrow", "1", "33", ""])("%j is no release", (kubernetesVersion) => {
    expect(() => check([crdOf(GROUP)], { kubernetesVersion })).toThrow("is not a version of Kubernetes");
  });
});
