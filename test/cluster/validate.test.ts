// Compares `validate` with the real server: verdicts, fields, reasons, messages and defaulted values.
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { writeJson } from "../../src/base/values/json.js";
import { answersOfKwhen, toAnswer } from "../tools/crd/cases/answers.js";
import { TOPICS } from "../tools/crd/cases/index.js";
import { create, errorsIn, installCrds, request } from "./support/client.js";

const server = inject("server");
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const ANYTHING = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
const { body: version } = await request(server, "GET", "/version");

const pathOf = ({ spec }) =>
  `/apis/${spec.group}/v1${spec.scope === "Cluster" ? "" : "/namespaces/default"}/${spec.names.plural}`;

const tryOut = (method, path, object) =>
  request(server, method, `${path}?dryRun=All&fieldValidation=Strict`, { body: writeJson(object) });

async function answersOfServer({ crd, creates, updates }) {
  const isInstalled = creates.length + updates.length > 0;
  const answers = [isInstalled ? "valid" : toAnswer(errorsIn(await tryOut("POST", CRDS, crd)))];
  const add = (response) => answers.push(toAnswer(errorsIn(response), response.body.spec));
  for (const resource of creates) add(await tryOut("POST", pathOf(crd), resource));
  for (const [, resource] of updates) {
    const path = `${pathOf(crd)}/${resource.metadata.name}`;
    const { name, resourceVersion } = (await request(server, "GET", path)).body.metadata;
    add(await tryOut("PUT", path, { ...resource, metadata: { name, resourceVersion } }));
  }
  return answers;
}

/** Stored objects go in under a schema that takes anything, as they would have before the CRD was tightened. */
async function install(cases) {
  const loosened = (crd) => ({
    ...crd,
    spec: { ...crd.spec, versions: [{ ...crd.spec.versions[0], schema: ANYTHING }] },
  });
  await installCrds(
    server,
    cases.map(({ crd, updates }) => (updates.length > 0 ? loosened(crd) : crd)),
  );
  // The server delays every create for five seconds after a CRD is established.
  await sleep(5000);
  for (const { crd, updates } of cases.filter((one) => one.updates.length > 0)) {
    for (const [old] of updates) await create(server, pathOf(crd), old);
    const patch = { body: { spec: crd.spec }, type: "application/merge-patch+json" };
    expect((await request(server, "PATCH", `${CRDS}/${crd.metadata.name}`, patch)).body).toMatchObject({
      spec: crd.spec,
    });
  }
  // Nothing tells when the server has begun to use a changed schema.
  await sleep(3000);
}

// Messages and libraries change from one release to the next, and kwhen follows this one.
describe.skipIf(version.minor !== "34")("kube-apiserver 1.34", () => {
  beforeAll(() =>
    install(TOPICS.flatMap(({ cases }) => cases).filter(({ creates, updates }) => creates.length + updates.length > 0)),
  );

  describe.each(TOPICS)("$topic", ({ cases, answersFile }) => {
    const answers = {};
    beforeAll(async () => {
      for (const one of cases) answers[one.name] = await answersOfServer(one);
    });
    for (const one of cases) test(one.name, () => expect(answersOfKwhen(one)).toEqual(answers[one.name]));
    test("the recorded answers are the server's", () =>
      expect(`${JSON.stringify(answers, null, 1)}\n`).toMatchFileSnapshot(answersFile));
  });
});
