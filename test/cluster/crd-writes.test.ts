// Compares `validate` with real servers on CRD updates, writes to the status, and the CEL libraries of each release.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { toAnswer } from "../tools/crd/cases/answers.js";
import {
  ARRIVALS,
  check,
  crdOf,
  STATUS_CRD,
  STATUS_WRITES,
  thing,
  UPDATES,
  withRule,
} from "../tools/crd/cases/writes.js";
import { answers, create, errorsIn, installCrds, request, waitUntil } from "./support/client.js";
import { startServer } from "./support/server.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const THINGS = "/apis/status.example.com/v1/things";
const TRY = "?dryRun=All&fieldValidation=Strict";

async function put(server, path, object, query = "") {
  const stored = (await request(server, "GET", path)).body;
  const metadata = { ...object.metadata, resourceVersion: stored.metadata.resourceVersion };
  return { stored, response: await request(server, "PUT", path + query, { body: { ...object, metadata } }) };
}

/** kwhen is given the stored CRD as the server has it. */
async function compareUpdate(server, crd, options) {
  const { stored, response } = await put(server, `${CRDS}/${crd.metadata.name}`, crd, TRY);
  expect(toAnswer(check([crd], { old: stored, ...options }).errors)).toEqual(toAnswer(errorsIn(response)));
}

describe.each([34, 33, 32, 31])("1.%i", (minor) => {
  const kubernetesVersion = `1.${minor}`;
  let server, stop;
  beforeAll(async () => ({ server, stop } = await startServer({ flags: { "emulated-version": kubernetesVersion } })));
  afterAll(() => stop?.());

  // An emulated 1.31 takes what a real one has only for stored rules.
  const arrivals = ARRIVALS.filter(([, first]) => minor > 31 || first !== 32);
  test.each(arrivals)("a new CRD with %j", async (rule) => {
    const crd = crdOf("new.example.com", withRule(rule));
    const response = await request(server, "POST", CRDS + TRY, { body: crd });
    expect(toAnswer(check([crd], { kubernetesVersion }).errors)).toEqual(toAnswer(errorsIn(response)));
  });

  if (minor < 34) return;

  test.each(UPDATES.map((one, index) => [...one, index]))("an update: %s", async (_, before, after, __, index) => {
    const group = `update-${index}.example.com`;
    await installCrds(server, [crdOf(group, before)]);
    await compareUpdate(server, crdOf(group, after));
  });

  describe("a write to the status", () => {
    // The stored objects go in under a schema that takes anything.
    beforeAll(async () => {
      const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
      await installCrds(server, [
        crdOf(STATUS_CRD.spec.group, { versions: [{ name: "v1", served: true, storage: true, schema }] }),
      ]);
      await Promise.all(STATUS_WRITES.map(([, old], index) => create(server, THINGS, thing(`t${index}`, old))));
      await put(server, `${CRDS}/${STATUS_CRD.metadata.name}`, STATUS_CRD);
      // Between the old definition and the new, the server panics on this call and drops the connection.
      await waitUntil("the subresource is served", () => answers(server, `${THINGS}/t0/status`));
    });

    test.each(STATUS_WRITES.map((one, index) => [...one, index]))("%s", async (_, __, written, ___, index) => {
      const resource = thing(`t${index}`, written);
      const { stored, response } = await put(server, `${THINGS}/t${index}/status`, resource, TRY);
      const { errors, objects } = check([STATUS_CRD, resource], { old: stored, subresource: "status" });
      const partsOf = ({ spec, status } = {}) => ({ spec, status });
      expect(toAnswer(errors, partsOf(objects[0]))).toEqual(toAnswer(errorsIn(response), partsOf(response.body)));
    });
  });
});
