import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const NEWEST_RELEASE = "1.34.3";

function findIn(folders) {
  const find = (name) => folders.map((folder) => path.resolve(folder, name)).find((file) => fs.existsSync(file));
  const programs = { apiserver: find("kube-apiserver"), etcd: find("etcd") };
  return programs.apiserver && programs.etcd ? programs : undefined;
}

/** The paths of both programs: from an earlier run's installation, else newly installed. */
export function installPrograms(release) {
  const packages = [`kubernetes-server=${release}`, "etcd=3.4.16"];
  const cache = path.resolve(".cache", packages.join("-").replaceAll("=", "-"));
  return findIn([path.join(cache, "bin")]) ?? install(packages, cache);
}

function install(packages, cache) {
  console.error(`Installing ${packages.join(" and ")} from conda-forge into ${cache}`);
  fs.rmSync(cache, { recursive: true, force: true });
  const args = ["create", "--yes", "--quiet", "--prefix", cache, "--override-channels", "-c", "conda-forge"];
  const { status, error, stderr } = spawnSync("micromamba", [...args, ...packages], { encoding: "utf8" });
  if (status === 0) return findIn([path.join(cache, "bin")]);
  fs.rmSync(cache, { recursive: true, force: true });
  throw new Error(
    `These tests need kube-apiserver and etcd on the PATH, or micromamba to get them: ${error ?? stderr}`,
  );
}

/** The paths of both programs: from the PATH, else of the newest release. */
export function findPrograms() {
  return findIn((process.env.PATH ?? "").split(path.delimiter)) ?? installPrograms(NEWEST_RELEASE);
}
