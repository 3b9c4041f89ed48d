import { execFileSync } from "node:child_process";
import path from "node:path";
import { openDocuments } from "../../../../src/sources/node/open.js";
import { collect } from "../../../../src/tools/troubleshoot/collect/collect.js";
import { fakeCluster } from "../../../sources/cluster/server.js";

export const passIf = (when) => [{ pass: { when, message: "yes" } }, { fail: { message: "no" } }];
export const rule = (value) => ({ expression: { value, outcomes: passIf(". == true") } });
export const plain = ({ results }) => results.map(({ status, title, message }) => ({ status, title, message }));
export const statuses = ({ results }) => results.map(({ status }) => status).join(" ");

/** Collects a spec from a server of its own. */
export async function collectFrom(server, text, options = {}) {
  const cluster = await fakeCluster(server);
  const to = path.join(cluster.folder, "bundle.tar.gz");
  const live = await cluster.open();
  const result = await collect(text, live, { to, ...options });
  const tar = (...args) => execFileSync("tar", ["-f", to, ...args], { encoding: "utf8" });
  const read = (file) => JSON.parse(tar("-xO", "--wildcards", `*/${file}`));
  return { ...cluster, to, live, result, tar, read, bundle: await openDocuments(to) };
}
