// Versions as products really write them, in the files that Troubleshoot's collectors save.
import { expect, test } from "vitest";
import { holds } from "./support.js";

const database = (kind) => (version) => ({ [`${kind}/${kind}.json`]: { isConnected: true, version } });
const host = (key) => (version) => ({
  "host-collectors/system/hostos_info.json": { platform: "ubuntu", platformVersion: "22.04", [key]: version },
});
const SAVED = {
  ...Object.fromEntries(["postgres", "mysql", "mssql", "redis", "clickhouse"].map((kind) => [kind, database(kind)])),
  clusterVersion: (string) => ({ "cluster-info/cluster_version.json": { string } }),
  containerRuntime: (version) => ({
    "cluster-resources/nodes.json": [{ status: { nodeInfo: { containerRuntimeVersion: `a://${version}` } } }],
  }),
  "host hostOS": host("kernelVersion"),
};

test.each([
  ["mysql", "10.11.6-MariaDB-1:10.11.6+maria~ubu2204", "version == 10.11.6", true],
  ["mysql", "11.8.6-MariaDB-5ubuntu0.1 from Ubuntu-log", "version == 11.8.6", true],
  ["mysql", "8.0.36-0ubuntu0.22.04.1", "version == 8.0.36", true],
  ["mysql", "5.0.51a-24+lenny5", "version == 5.0.51", true],
  ["mysql", "5.5.30 (ProxySQL)", "version == 5.5.30", true],
  ["mysql", "8.0.11-TiDB-v7.5.0", "version == 8.0.11", true],
  ["mysql", "8.0.36-28", "version < 8.0.36-30", true],
  ["postgres", "16.2", "version == 16.2", true],
  ["postgres", "17", "version == 17.x", true],
  ["postgres", "Unknown", "version > 1", expect.stringContaining("is not a version")],
  ["mssql", "16.0.4095.4", "version > 16.0.4095", true],
  ["redis", "7.2.4", "version == 7.2.4", true],
  ["clickhouse", "23.8.11.29.altinitystable", "version == 23.8.11.29", true],
  ["containerRuntime", "1.6.20~ds1", "version == 1.6.20", true],
  ["containerRuntime", "1.27.1-13.1.rhaos4.14.git956c5f7.el9", "version == 1.27.1", true],
  ["containerRuntime", "1.7.11-k3s2", "version < 1.7.11-k3s10", true],
  ["clusterVersion", "v1.27.5+vmware.1-fips.1", "1.27.5", true],
  ["clusterVersion", "v1.34.3-gke.1000", "< 1.34.3-gke.1318", true],
  ["clusterVersion", "v1.34.3-gke.1000", "^1.34.3-gke.1318", false],
  ["clusterVersion", "v1.34.3-eks-a5565ad", ">= 1.34.3-gke.1318", expect.stringContaining("no order")],
  ["host hostOS", "5.15.0-91-generic", "kernelVersion >= 5.15.0-100", true],
  ["host hostOS", "5.15.0-91-generic", "kernelVersion >= '5.15.0-100'", false],
  ["host hostOS", "4.18.0-513.9.1.el8_9.x86_64", "kernelVersion < '4.18.0-513.11'", true],
  ["host hostOS", "5.15.153.1-microsoft-standard-WSL2", "kernelVersion == 5.15.153", true],
  ["host hostOS", "6.8.0-rc3", "kernelVersion >= 6.8", true],
  ["host hostOS", "6.1.58+", "kernelVersion == 6.1.58", true],
])("%s: %s is `%s`", async (analyzer, version, when, want) => {
  expect(await holds(analyzer, {}, when, { files: SAVED[analyzer](version) })).toEqual(want);
});
