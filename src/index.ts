// The package's public API. Each name is a promise, and docs/library.md lists them all.
export * from "./browser.js";

// It takes the place of the browser's, which knows no disk.
export { runTests } from "./authoring/testing/on-disk.js";
export { openCluster, type ClusterOptions } from "./sources/cluster/open.js";
export { openDocuments } from "./sources/node/open.js";
export { servePatches, type PatchServer, type ServeOptions } from "./tools/clusterapi/serve/server.js";
export { collect, type CollectOptions, type CollectResult } from "./tools/troubleshoot/collect/collect.js";
export { findBundles } from "./sources/node/bundles.js";
