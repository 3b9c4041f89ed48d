import type { KwhenError } from "../../base/diagnostics/error.js";
import { digList, digText, type DataMap } from "../../base/values/data.js";
import { lazy, remembered } from "../../base/values/memo.js";
import type { Kind } from "../../eval/documents.js";
import { discoveredKinds } from "../../kubernetes/kinds.js";
import type { KindInfo } from "../../kubernetes/known-kinds.js";
import { unexpectedAnswer, type ApiClient } from "./client.js";
import { settle } from "./fetches.js";

/** What one version of one group serves, or why that is not known. */
export interface Served {
  readonly groupVersion: string;
  readonly list: DataMap | KwhenError;
}

export function apiPath(groupVersion: string): string {
  const segments = groupVersion.split("/").map(encodeURIComponent);
  return `/${segments.length > 1 ? "apis" : "api"}/${segments.join("/")}`;
}

/** What the server serves. Each part is asked for once, and only when it is needed. */
export class Discovery {
  private readonly client: ApiClient;
  private readonly lists = new Map<string, Promise<DataMap>>();

  constructor(client: ApiClient) {
    this.client = client;
  }

  private async get(path: string, key: string): Promise<DataMap> {
    const body = await this.client.get(path);
    if (body[key] === null || Array.isArray(body[key])) return body;
    throw unexpectedAnswer(path);
  }

  /** The versions of each group but the core, the preferred one first. */
  private readonly groups = lazy(async (): Promise<ReadonlyMap<string, string[]>> => {
    const groups = digList(await this.get("/apis", "groups"), "groups");
    return new Map(
      groups.map((group) => {
        const versions = [digText(group, "preferredVersion", "groupVersion")];
        for (const version of digList(group, "versions")) versions.push(digText(version, "groupVersion"));
        return [digText(group, "name") ?? "", [...new Set(versions.filter((version) => version !== undefined))]];
      }),
    );
  });

  private list(groupVersion: string): Promise<DataMap> {
    return remembered(this.lists, groupVersion, () => this.get(apiPath(groupVersion), "resources"));
  }

  /** A kind as this server serves it. Undefined only if every version of its group answered, and none has it. */
  async find({ group, plural }: Kind): Promise<KindInfo | undefined> {
    for (const groupVersion of group ? ((await this.groups()).get(group) ?? []) : ["v1"]) {
      const kinds = discoveredKinds([{ ...(await this.list(groupVersion)), groupVersion }]);
      const found = kinds.find((kind) => kind.plural === plural);
      if (found) return found;
    }
    return undefined;
  }

  async all(): Promise<Served[]> {
    const versions = ["v1", ...[...(await this.groups()).values()].flat()];
    return Promise.all(
      versions.map(async (groupVersion) => ({ groupVersion, list: await settle(this.list(groupVersion)) })),
    );
  }
}
