import { dig, digText, isMap, type DataMap } from "../../base/values/data.js";
import { Refusal, unexpectedAnswer, type ApiClient } from "./client.js";

/** As in kubectl. */
const PAGE_SIZE = "500";
const PAGED_TRIES = 2;

export interface ListRequest {
  readonly path: string;
  readonly fieldSelector?: string;
  readonly labelSelector?: string;
  /** Hears how many objects there are so far. */
  onPage?(count: number): void;
}

async function readPages(client: ApiClient, request: ListRequest, isPaged: boolean): Promise<DataMap[]> {
  const { path, fieldSelector, labelSelector } = request;
  const query = new URLSearchParams({
    ...(isPaged && { limit: PAGE_SIZE }),
    ...(fieldSelector && { fieldSelector }),
    ...(labelSelector && { labelSelector }),
  });
  const allowance = { bytes: client.limits.documentSize };
  const objects: DataMap[] = [];
  const tokens = new Set<string>();
  for (;;) {
    const page = await client.get(query.size > 0 ? `${path}?${query}` : path, allowance);
    const items = page.items === null ? [] : dig(page, "items");
    const token = digText(page, "metadata", "continue");
    if (!Array.isArray(items) || !items.every(isMap) || (token && tokens.has(token))) throw unexpectedAnswer(path);
    for (const item of items) objects.push(item);
    request.onPage?.(objects.length);
    // Only a missing token ends a list: a page may be short, or empty.
    if (!token) return objects;
    tokens.add(token);
    query.set("continue", token);
  }
}

/**
 * A whole list, as of one moment. When a page's token has expired, the server offers another that would mix two
 * moments, so the list starts again. The last try is in one piece, which cannot expire.
 */
export async function listObjects(client: ApiClient, request: ListRequest): Promise<DataMap[]> {
  for (let tries = 0; tries < PAGED_TRIES; tries++) {
    try {
      return await readPages(client, request, true);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 410)) throw error;
    }
  }
  return readPages(client, request, false);
}
