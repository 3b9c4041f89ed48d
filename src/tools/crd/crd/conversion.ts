// How a CRD converts between its versions. The webhook is never called.
import { parseUrl } from "../../../dialects/openapi/formats/url.js";
import { dns1035Label, dnsSubdomain } from "../../../dialects/openapi/names.js";
import { forbidden, invalid, required, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import { checkName } from "../metadata.js";
import type { Conversion, Service } from "./model.js";
import { checkChoice } from "./naming.js";

const REVIEW_VERSIONS = ["v1", "v1beta1"];

function* checkUrl(text: string, path: FieldPath): Generator<Fault> {
  const form = "; desired format: https://host[/path]";
  const url = parseUrl(text);
  if (typeof url === "string") return yield required(path, `url must be a valid URL: ${url}${form}`);
  if (url.scheme !== "https") yield invalid(path, url.scheme, `'https' is the only allowed URL scheme${form}`);
  if (!url.host) yield invalid(path, "", `host must be specified${form}`);
  // The server would repeat it, password and all.
  if (url.user !== undefined) yield invalid(path, undefined, "user information is not permitted in the URL");
  if (url.fragment) yield invalid(path, url.fragment, "fragments are not permitted in the URL");
  if (url.query) yield invalid(path, url.query, "query parameters are not permitted in the URL");
}

function* checkService({ name, namespace, port = 443, path: route = "/" }: Service, path: FieldPath): Generator<Fault> {
  if (!name) yield required(path.child("name"));
  if (!namespace) yield required(path.child("namespace"));
  if (port < 1 || port > 65_535) {
    yield invalid(path.child("port"), port, "port is not valid: must be between 1 and 65535, inclusive");
  }
  if (route === "/") return;
  const refuse = (detail: string): Fault => invalid(path.child("path"), route, detail);
  if (!route.startsWith("/")) yield refuse("must start with a '/'");
  for (const [index, segment] of route.slice(1).replace(/\/$/, "").split("/").entries()) {
    if (segment) yield* dnsSubdomain(segment).map((complaint) => refuse(`segment[${index}]: ${complaint}`));
    else yield refuse(`segment[${index}] may not be empty`);
  }
}

function* checkReviewVersions(versions: readonly string[], path: FieldPath): Generator<Fault> {
  const seen = new Set<string>();
  for (const [index, version] of versions.entries()) {
    yield* checkName(path.key(index), version, seen.has(version) ? () => ["duplicate version"] : dns1035Label);
    seen.add(version);
  }
  if (!REVIEW_VERSIONS.some((version) => seen.has(version))) {
    yield invalid(path, versions, `must include at least one of ${REVIEW_VERSIONS.join(", ")}`);
  }
}

export function* checkConversion({ strategy, webhook = {} }: Conversion, path: FieldPath): Generator<Fault> {
  const { clientConfig, conversionReviewVersions: versions } = webhook;
  const clientPath = path.child("webhookClientConfig", ["webhook", "clientConfig"]);
  const versionsPath = path.child("conversionReviewVersions", ["webhook", "conversionReviewVersions"]);
  yield* checkChoice(path.child("strategy"), strategy, ["None", "Webhook"]);
  if (strategy !== "Webhook") {
    const detail = "should not be set when strategy is not set to Webhook";
    if (clientConfig) yield forbidden(clientPath, detail);
    if (versions) yield forbidden(versionsPath, detail);
    return;
  }
  const { url, service } = clientConfig ?? {};
  if (!clientConfig) yield required(clientPath, "required when strategy is set to Webhook");
  else if ((url === undefined) === (service === undefined)) {
    yield required(clientPath, "exactly one of url or service is required");
  } else yield* service ? checkService(service, clientPath.child("service")) : checkUrl(url!, clientPath.child("url"));
  yield* versions ? checkReviewVersions(versions, versionsPath) : [required(versionsPath)];
}
