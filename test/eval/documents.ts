import { memoryDocuments } from "../../src/sources/memory.js";
import { LEAF } from "./certificates.js";

export const object = (kind, namespace, name, rest = {}) => ({
  apiVersion: ["Deployment", "ReplicaSet"].includes(kind) ? "apps/v1" : "v1",
  kind,
  metadata: { namespace, name },
  ...rest,
});

export const ownedBy = (reference, owned) => ({
  ...owned,
  metadata: { ...owned.metadata, ownerReferences: [{ controller: true, ...reference }] },
});

/** What the declared examples of the document functions read. */
export const shop = () =>
  memoryDocuments({
    objects: [
      object("Deployment", "shop", "web", { spec: { replicas: 2, selector: { "app.kubernetes.io/name": "web" } } }),
      object("ConfigMap", "shop", "settings"),
      object("ConfigMap", "blog", "settings"),
      object("Secret", "shop", "db", { data: { dsn: "aHVudGVyMg==" } }),
      object("Secret", "shop", "tls", { data: { "tls.crt": btoa(LEAF) } }),
      ownedBy({ apiVersion: "apps/v1", kind: "Deployment", name: "web" }, object("ReplicaSet", "shop", "web-5d")),
    ],
    files: {
      "cluster-resources/groups.json": JSON.stringify([{ name: "batch", versions: [{ groupVersion: "batch/v1" }] }]),
      "cluster-resources/resources.json": JSON.stringify([
        { groupVersion: "batch/v1", resources: [{ name: "cronjobs", kind: "CronJob" }] },
      ]),
      "logs/web.log": "started\nERROR no database\n",
    },
    collectedAt: "2025-06-01T00:00:00Z",
  });
