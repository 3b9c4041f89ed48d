// The files of a support bundle that can be made from API objects. None of them holds a Secret's or a ConfigMap's data.
import { KwhenError } from "../../base/diagnostics/error.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import { splitApiVersion } from "../../base/values/api-version.js";
import { dig, digText } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { API_GROUPS_FILE, DISCOVERY_FILE, SERVER_VERSION_FILE } from "../../eval/documents.js";
import type { Right } from "../collectors.js";
import { PULL_SECRETS, registriesIn } from "../pull-secrets.js";
import { Refusal, unexpectedAnswer, type ApiClient } from "./client.js";
import { getObject } from "./collector-api.js";
import type { Discovery } from "./discovery.js";
import { listObjects } from "./list.js";

/** Files that one fetch makes together. */
export interface FileMaker {
  /** What they show, for people. */
  readonly what: string;
  /** Beside what every account may read. */
  readonly rights: readonly Right[];
  /** From each path to its content. */
  make(client: ApiClient, discovery: Discovery): Promise<ReadonlyMap<string, unknown>>;
}

const serverVersion: FileMaker = {
  what: "the server's version",
  rights: [],
  async make(client) {
    const info = await client.get("/version");
    if (!digText(info, "gitVersion")) throw unexpectedAnswer("/version");
    return new Map([[SERVER_VERSION_FILE, { info, string: info.gitVersion }]]);
  },
};

const apiDiscovery: FileMaker = {
  what: "the list of APIs",
  rights: [],
  async make(_, discovery) {
    const served = await discovery.all();
    const lists = served.map(({ groupVersion, list }) => {
      // An API whose own service is down is known to be there, and to serve nothing.
      if (list instanceof Refusal && list.status === 503) return { groupVersion, resources: [] };
      if (list instanceof KwhenError) throw list;
      return list;
    });
    const versions = served.map(({ groupVersion }) => ({
      groupVersion,
      version: splitApiVersion(groupVersion).version,
    }));
    const groups = groupBy(versions, ({ groupVersion }) => splitApiVersion(groupVersion).group);
    return new Map<string, unknown>([
      [DISCOVERY_FILE, lists],
      [API_GROUPS_FILE, Array.from(groups, ([name, own]) => ({ name, versions: own, preferredVersion: own[0] }))],
    ]);
  },
};

const pullSecrets: FileMaker = {
  what: "image pull secrets",
  rights: [{ group: "", resource: "secrets", verbs: ["list"] }],
  async make(client) {
    const request = { path: "/api/v1/secrets", fieldSelector: "type=kubernetes.io/dockerconfigjson" };
    return new Map(
      (await listObjects(client, request)).map((secret) => [
        `${PULL_SECRETS}/${digText(secret, "metadata", "namespace")}/${digText(secret, "metadata", "name")}.json`,
        Object.fromEntries(registriesIn(secret).map((registry) => [registry, HIDDEN])),
      ]),
    );
  },
};

/** The plural, the namespace, the name and perhaps a key. */
const PRESENCE_FILE =
  /^(secrets|configmaps)\/([a-z0-9-]{1,63})\/([a-z0-9][a-z0-9.-]{0,252})(?:\/([\w.-]{1,253}))?\.json$/;

/** Whether one Secret or ConfigMap is there, and a key in it. */
function presence([path, plural, namespace, name, key]: RegExpExecArray): FileMaker {
  const noun = plural === "secrets" ? "secret" : "configMap";
  return {
    what: `${key ? `key ${key} of ` : ""}${noun} ${namespace}/${name}`,
    rights: [{ group: "", resource: plural!, verbs: ["get"], namespace, names: [name!] }],
    async make(client) {
      const object = await getObject(client, `/api/v1/namespaces/${namespace}/${plural}/${name}`);
      const keyExists = key !== undefined && dig(object, "data", key) !== undefined;
      return new Map([[path, { namespace, name, key: key ?? "", [`${noun}Exists`]: object !== undefined, keyExists }]]);
    },
  };
}

/** What makes the files that a glob can match, if anything does. */
export function makerOfGlob(pattern: string): FileMaker | undefined {
  if (pattern === SERVER_VERSION_FILE) return serverVersion;
  if (pattern === DISCOVERY_FILE || pattern === API_GROUPS_FILE) return apiDiscovery;
  // Their errors file is never there, because a failure to list them is thrown.
  return pattern.startsWith(`${PULL_SECRETS}/`) || pattern === `${PULL_SECRETS}-errors.json` ? pullSecrets : undefined;
}

export function makerOfFile(path: string): FileMaker | undefined {
  const match = PRESENCE_FILE.exec(path);
  return match ? presence(match) : makerOfGlob(path);
}
