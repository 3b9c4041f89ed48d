import { once } from "node:events";
import { expect, test } from "vitest";
import { folderWith } from "../support/cli.js";
import { ARGS, call, ENDLESS, FILES, GENERATE, generateWithin, LIGHT } from "../tools/clusterapi/serve/support.js";
import { EXECUTABLE, start } from "./support.js";

test("its workers answer a request, and give up on an endless one", async () => {
  const { child, ended } = start(EXECUTABLE, [...ARGS, "-o", "json"], { cwd: folderWith(FILES) });
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  expect((await call(url + generateWithin("1s"), ENDLESS)).body).toContain("timeout");
  expect((await call(url + GENERATE, LIGHT)).body).toContain("Success");
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
});
