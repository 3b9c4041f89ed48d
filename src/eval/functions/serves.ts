import { KwhenError } from "../../base/diagnostics/error.js";
import { shown, worded } from "../../base/diagnostics/wording.js";
import { splitApiVersion } from "../../base/values/api-version.js";
import { dig, digList } from "../../base/values/data.js";
import { refuseRemoved } from "../../base/values/removed.js";
import { isBlank } from "../../base/yaml/objects.js";
import { parseJson } from "../../base/yaml/parse.js";
import { defineFunction } from "../define.js";
import { resourcesByApiVersion } from "../discovery.js";
import { API_GROUPS_FILE, DISCOVERY_FILE, type Documents } from "../documents.js";
import type { CallContext, SharedWork } from "../frame.js";
import { P } from "../parameters.js";
import { T } from "../types.js";
import { ask } from "./lookup.js";

interface Discovery {
  /** Every group and version that the server has, whether or not it answered. Empty if the source does not say. */
  readonly apiVersions: readonly unknown[];
  readonly resources: ReadonlyMap<string, readonly unknown[]>;
}

const discoveries = new WeakMap<Documents, SharedWork<Discovery>>();

function readDiscovery(documents: Documents, context: CallContext): Discovery {
  const read = (path: string): unknown[] => {
    const source = documents.file(path);
    if (!source || isBlank(source)) return [];
    context.scanText(source.text.length);
    return digList(parseJson(source, context.limits));
  };
  documents.expect([DISCOVERY_FILE, API_GROUPS_FILE]);
  const resources = resourcesByApiVersion(read(DISCOVERY_FILE));
  const versions = read(API_GROUPS_FILE).flatMap((group) => digList(group, "versions"));
  return { resources, apiVersions: versions.map((version) => dig(version, "groupVersion")) };
}

/** The names that kubectl takes for it, without a group. A subresource has none. */
function namesOf(resource: unknown): unknown[] {
  const [plural, kind, singular] = ["name", "kind", "singularName"].map((key) => dig(resource, key));
  return String(plural).includes("/") ? [] : [plural, kind, singular, ...digList(resource, "shortNames")];
}

const NAME_STEPS = 3;

function hasKind(resources: readonly unknown[], apiVersion: string, kind: string, context: CallContext): boolean {
  const { group, version } = splitApiVersion(apiVersion);
  context.charge(kind.length);
  const [wanted, ...rest] = kind.toLowerCase().split(".");
  if (
    !wanted ||
    ![group, `${version}.${group}`].some((full) => !rest[0] || `${full}.`.startsWith(`${rest.join(".")}.`))
  ) {
    throw new KwhenError("type", worded`${shown(kind)} cannot be a kind of ${shown(apiVersion)}`, {
      hint: "write it like `serves('batch/v1', 'CronJob')`",
    });
  }
  const names = resources.flatMap(namesOf);
  context.charge(names.length * NAME_STEPS);
  if (names.some((name) => typeof name === "string" && name.toLowerCase() === wanted)) return true;
  for (const name of names) refuseRemoved(name, context);
  return false;
}

function notDiscovered(apiVersion: string, { name, sourceType }: Documents, hasFailed: boolean): KwhenError {
  const problem = hasFailed ? "got no kinds from API discovery" : "has no API discovery";
  const hint = hasFailed
    ? "its service may be down: `kubectl get apiservices` shows which are"
    : sourceType === "manifests"
      ? "use a support bundle or --cluster; manifests show only the APIs whose `kubectl get --raw /apis/GROUP/VERSION` is among them"
      : "collect the bundle with the `clusterResources` collector";
  return new KwhenError("not-collected", worded`${name} ${problem} for ${shown(apiVersion)}`, { hint });
}

export const serves = defineFunction({
  name: "serves",
  doc: "Whether the cluster has an API, and that kind in it. It is an error if the source has no API discovery, or if discovery gave no kinds for an API that is there, as when its service is down.",
  params: [
    ["apiVersion", P.apiVersion],
    ["kind", P.optional(P.text)],
  ],
  returns: T.boolean,
  examples: [
    ["serves('batch/v1', 'CronJob')", true],
    ["serves('policy/v1beta1')", false],
  ],
  run(_, apiVersion, kind, context) {
    const discovery = ask(context, (documents) =>
      context.share(discoveries, documents, () => readDiscovery(documents, context)),
    );
    const { apiVersions } = discovery;
    const resources = discovery.resources.get(apiVersion);
    context.noteOrigin(DISCOVERY_FILE);
    if (resources?.length) return kind === undefined || hasKind(resources, apiVersion, kind, context);
    context.charge(apiVersions.length);
    const isThere = resources !== undefined || apiVersions.includes(apiVersion);
    if (isThere || apiVersions.length === 0) throw notDiscovered(apiVersion, context.documents!, isThere);
    for (const other of apiVersions) refuseRemoved(other, context);
    return false;
  },
});
