import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const NEWEST_RELEASE = "1.34.3";

/** The `bin` folder of some packages from conda-forge, which are installed unless an earlier run has done so. */
export function installed(packages, need) {
  const prefix = path.resolve(".cache", packages.join("-").replaceAll("=", "-"));
  const folder = path.join(prefix, "bin");
  if (fs.existsSync(folder)) return folder;
  console.error(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
  fs.rmSync(prefix, { recursive: true, force: true });
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  const { status, error, stderr } = spawnSync("micromamba", [...args, ...packages], { encoding: "utf8" });
  if (status === 0) return folder;
  fs.rmSync(prefix, { recursive: true, force: true });
  throw new Error(`These tests need ${need} on the PATH, or micromamba to get that: ${error ?? stderr}`);
}

const PATH = (process.env.PATH ?? "").split(path.delimiter);

const find = (folders, name) => folders.map((folder) => path.resolve(folder, name)).find((file) => fs.existsSync(file));

function findServer(folders) {
  const programs = { apiserver: find(folders, "kube-apiserver"), etcd: find(folders, "etcd") };
  return programs.apiserver && programs.etcd ? programs : undefined;
}

/** The paths of both programs: from an earlier run's installation, else newly installed. */
export function installPrograms(release) {
  return findServer([installed([`kubernetes-server=${release}`, "etcd=3.4.16"], "kube-apiserver and etcd")]);
}

/** The paths of both programs: from the PATH, else of the newest release. */
export function findPrograms() {
  return findServer(PATH) ?? installPrograms(NEWEST_RELEASE);
}

/** Most machines have some kubectl, but other versions read files in other ways. */
export function findKubectl() {
  const own = find(PATH, "kubectl");
  const version =
    own && spawnSync(own, ["version", "--client", "--kubeconfig", os.devNull], { encoding: "utf8" }).stdout;
  return version?.includes("v1.34.") ? own : find([installed(["kubernetes-client=1.34.3"], "kubectl 1.34")], "kubectl");
}

export function findHelm() {
  return find(PATH, "helm") ?? find([installed(["kubernetes-helm=4.2.0"], "helm")], "helm");
}
