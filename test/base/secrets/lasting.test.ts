import { expect, test } from "vitest";
import { Previewer } from "../../../src/base/secrets/preview.js";
import { HIDDEN } from "../../../src/base/secrets/secrets.js";
import { compile } from "../../../src/eval/program.js";
import { memoryDocuments } from "../../../src/sources/memory.js";

function knowing(list, owner) {
  const previewer = new Previewer();
  previewer.learnLasting(list, owner);
  return previewer;
}

test("a part without secrets is searched once, in however many lists it is", () => {
  let reads = 0;
  const spec = {
    get image() {
      return (reads++, "web");
    },
  };
  const [pod, owner] = [{ spec, password: "hunter22" }, {}];
  knowing([pod], owner);
  const ofOneSearch = reads;
  for (const list of [[pod], [pod], [spec]]) knowing(list, owner).learn([pod, spec]);
  expect([ofOneSearch > 0, reads]).toEqual([true, ofOneSearch]);
});

test("each list still tells the secrets that it has, and no others", () => {
  const [plain, owner] = [{ user: "admin" }, {}];
  const pod = { plain, env: [{ name: "DB_PASSWORD", value: "hunter22" }], url: "redis://:s3cr3t@cache" };
  for (const list of [[pod], [plain, pod]]) {
    expect(knowing(list, owner).mask(["hunter22", pod.url])).toEqual([HIDDEN, `redis://:${HIDDEN}@cache`]);
  }
  expect(knowing([plain], owner).show("hunter22")).toBe('"hunter22"');
});

test("a part that is plain in one place is a secret in another", () => {
  const [data, owner] = [{ user: "admin" }, {}];
  expect(knowing([data], owner).show("admin")).toBe('"admin"');
  expect(knowing([data, { kind: "Secret", data }], owner).show("admin")).toBe(HIDDEN);
});

test("an object that was changed is searched again in new documents", () => {
  const variable = { name: "USER", value: "hunter22" };
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec: { containers: [{ env: [variable] }] } };
  const program = compile("resources('Pod')[0].spec.containers[0].env[0].value");
  const shown = () => JSON.stringify(program.explain(null, {}, memoryDocuments({ objects: [pod] })).parts);
  expect(shown()).toContain("hunter22");
  variable.name = "PASSWORD";
  expect(shown()).not.toContain("hunter22");
});
