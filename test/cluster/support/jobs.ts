// The test server has no controllers and no kubelet, so a test does their part for a Job.
import { create, request } from "./client.js";

/** A namespace that admits only Pods of the restricted standard. */
export function createRestrictedNamespace(server, name) {
  const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
  return create(server, "/api/v1/namespaces", { metadata: { name, labels } });
}

/** Has the Pod of a stored Job admitted, and gives the Job's `spec`. */
export async function admitPodOf(server, namespace, name) {
  const { spec } = (await request(server, "GET", `/apis/batch/v1/namespaces/${namespace}/jobs/${name}`)).body;
  await create(server, `/api/v1/namespaces/${namespace}/pods?dryRun=All`, {
    metadata: { name },
    spec: spec.template.spec,
  });
  return spec;
}

/** The arguments of a Pod's container, with its variables filled in and the folder of each volume in place of its mount. */
export function argumentsOf({ containers: [{ args, volumeMounts }], volumes }, folderOf, variables = {}) {
  const mounted = (path) => {
    const mount = volumeMounts.find(({ mountPath }) => mountPath === path);
    return folderOf(
      volumes.find(({ name }) => name === mount.name),
      mount,
    );
  };
  return args.map((word) =>
    word.replaceAll(/\$\((\w+)\)/g, (written, name) => variables[name] ?? written).replace(/(?<=^|=)\/[^/]+/, mounted),
  );
}
