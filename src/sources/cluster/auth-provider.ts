// A kubeconfig's `auth-provider`, which came before credential plugins.
import type { Authenticator } from "@kubernetes/client-node/dist/auth.js";
import type { User } from "@kubernetes/client-node/dist/config_types.js";
import { attempt } from "../../base/diagnostics/error.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, digText } from "../../base/values/data.js";
import { Time } from "../../base/values/time.js";
import { parseJson } from "../../base/yaml/parse.js";
import { loginProblem, type Identity } from "./kubeconfig.js";

/** The library's own index would bring all of its generated API. */
const CLOUD_PROVIDERS = new Map<string, () => Promise<Authenticator>>([
  ["gcp", async () => new (await import("@kubernetes/client-node/dist/gcp_auth.js")).GoogleCloudPlatformAuth()],
  ["azure", async () => new (await import("@kubernetes/client-node/dist/azure_auth.js")).AzureAuth()],
]);

/** In milliseconds since 1970. Undefined for a token that is no JWT, which only the server can judge. */
function expiryOf(token: string): number | undefined {
  const text = Buffer.from(token.split(".")[1] ?? "", "base64url").toString();
  const seconds = dig(
    attempt(() => parseJson({ name: "the token", text })),
    "exp",
  );
  return typeof seconds === "number" ? new Date(seconds * 1000).getTime() : undefined;
}

/** It is not renewed: that may use up the refresh token, and kwhen does not write the next one to the kubeconfig. */
function oidcIdentity(token: string | undefined): Identity {
  const hint =
    "kwhen never writes a kubeconfig: run `kubectl version` with this context, which gets a new token, and start again";
  if (!token) throw loginProblem("the `oidc` auth-provider has no `id-token`", hint);
  const expiresAt = expiryOf(token) || Infinity;
  if (Date.now() <= expiresAt) return { token, expiresAt };
  throw loginProblem(`the \`oidc\` token expired at ${Time.fromDate(new Date(expiresAt))}`, hint);
}

export async function identityFromProvider(authProvider: unknown): Promise<Identity> {
  const name = digText(authProvider, "name") ?? "";
  if (name === "oidc") return oidcIdentity(digText(authProvider, "config", "id-token"));
  const provider = await CLOUD_PROVIDERS.get(name)?.();
  const headers: Record<string, string> = {};
  // The library's errors quote the provider's command and what it printed.
  await provider?.applyAuthentication({ authProvider } as User, { headers }).catch(() => {});
  if (headers.Authorization) return { token: headers.Authorization.replace("Bearer ", "") };
  throw loginProblem(`the auth-provider ${quote(name)} gave no token`);
}
