import { memoryDocuments } from "../../src/sources/memory.js";

export const object = (kind, namespace, name, rest = {}) => ({
  apiVersion: kind === "Deployment" ? "apps/v1" : "v1",
  kind,
  metadata: { namespace, name },
  ...rest,
});

/** What the declared examples of the document functions read. */
export const shop = () =>
  memoryDocuments({
    objects: [
      object("Deployment", "shop", "web", { spec: { replicas: 2, selector: { "app.kubernetes.io/name": "web" } } }),
      object("ConfigMap", "shop", "settings"),
      object("ConfigMap", "blog", "settings"),
      object("Secret", "shop", "db", { data: { dsn: "aHVudGVyMg==" } }),
    ],
    files: { "logs/web.log": "started\nERROR no database\n" },
    collectedAt: "2025-06-01T00:00:00Z",
  });
