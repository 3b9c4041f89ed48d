import { limitsOf, type LimitOptions } from "../../base/diagnostics/limits.js";
import type { Documents } from "../../eval/documents.js";

export interface ClusterOptions extends LimitOptions {
  /** The path of a kubeconfig. Without it, the files in `KUBECONFIG`, or else `~/.kube/config`, or else the Pod's service account. */
  readonly kubeconfig?: string | undefined;
  /** Without it, the kubeconfig's current context. */
  readonly context?: string | undefined;
  /** Seconds that the server may stay silent during a request. */
  readonly requestTimeout?: number | undefined;
  /** Hears what is being fetched, and `undefined` at the end of each load and before a credential plugin runs. */
  readonly onProgress?: ((activity: string | undefined) => void) | undefined;
}

const USUAL_TIMEOUT = 30;

/** A live cluster. Nothing is sent until a rule reads something, and then only GET requests. */
export async function openCluster(options: ClusterOptions = {}): Promise<Documents> {
  const [{ readConnection }, { ApiClient }, { LiveDocuments }] = await Promise.all([
    import("./kubeconfig.js"),
    import("./client.js"),
    import("./live.js"),
  ]);
  const limits = limitsOf(options);
  const connection = readConnection(options.kubeconfig, options.context, limits);
  const client = new ApiClient(connection, options.requestTimeout ?? USUAL_TIMEOUT, limits, () =>
    options.onProgress?.(undefined),
  );
  return new LiveDocuments(`cluster ${connection.context}`, client, options.onProgress);
}
