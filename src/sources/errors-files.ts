import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { isMap } from "../base/values/data.js";
import { writeJson } from "../base/values/json.js";
import { isBlank } from "../base/yaml/objects.js";
import { parseJson } from "../base/yaml/parse.js";
import type { FileTree } from "./tree.js";

export const DISCOVERY_ERRORS_FILE = "cluster-resources/groups-resources-errors.json";

/** One entry of an errors file. */
export interface Failure {
  readonly file: string;
  /** What failed, where the file says: a namespace, or a custom kind. */
  readonly key: string | undefined;
  readonly reason: string;
}

/** An errors file is a list of texts or a map of them. One that is neither still shows that something failed. */
export function readFailures(files: Pick<FileTree, "file">, file: string, limits: Limits): Failure[] {
  const source = files.file(file);
  if (!source || isBlank(source)) return [];
  const content = attempt(() => parseJson(source, limits));
  const failure = (reason: unknown, key?: string): Failure => ({
    file,
    key: key || undefined,
    reason: typeof reason === "string" ? reason : writeJson(reason),
  });
  if (content instanceof KwhenError) return [failure(source.text.trim())];
  if (isMap(content)) return Object.entries(content).map(([key, reason]) => failure(reason, key));
  return [content ?? []].flat().map((reason) => failure(reason));
}
