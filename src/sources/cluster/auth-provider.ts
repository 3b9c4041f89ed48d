// A kubeconfig's `auth-provider`, which came before credential plugins.
import type { Authenticator } from "@kubernetes/client-node/dist/auth.js";
import type { User } from "@kubernetes/client-node/dist/config_types.js";
import { quote } from "../../base/diagnostics/wording.js";
import { digText } from "../../base/values/data.js";
import { loginProblem } from "./kubeconfig.js";

/** The library's own index would bring all of its generated API. */
const CLOUD_PROVIDERS = new Map<string, () => Promise<Authenticator>>([
  ["gcp", async () => new (await import("@kubernetes/client-node/dist/gcp_auth.js")).GoogleCloudPlatformAuth()],
  ["azure", async () => new (await import("@kubernetes/client-node/dist/azure_auth.js")).AzureAuth()],
]);

export async function tokenOfProvider(authProvider: unknown): Promise<string | undefined> {
  const name = digText(authProvider, "name") ?? "";
  // It is not renewed: that may use up the refresh token, and kwhen does not write the next one to the kubeconfig.
  const idToken = name === "oidc" && digText(authProvider, "config", "id-token");
  if (idToken) return idToken;
  const provider = await CLOUD_PROVIDERS.get(name)?.();
  const headers: Record<string, string> = {};
  // The library's errors quote the provider's command and what it printed.
  await provider?.applyAuthentication({ authProvider } as User, { headers }).catch(() => {});
  if (headers.Authorization) return headers.Authorization.replace("Bearer ", "");
  throw loginProblem(`the auth-provider ${quote(name)} gave no token`);
}
