// Finds the server and the user as kubectl does, but never falls back to localhost or to a pod's own account.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { locate } from "../../base/diagnostics/source.js";
import { suggestChoice, type Hint } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, digList, digText, isMap, type DataMap } from "../../base/values/data.js";
import { parseYaml } from "../../base/yaml/parse.js";
import { readFileSource } from "../node/inputs.js";

/** A cluster, a user or a context. Its paths start from the folder of the file that it is in. */
export interface Entry {
  readonly settings: DataMap;
  readonly folder: string;
}

export interface Connection {
  readonly context: string;
  readonly server: URL;
  readonly cluster: Entry;
  readonly user: Entry | undefined;
}

interface ConfigFile {
  readonly file: string;
  readonly content: unknown;
}

const problem = (message: string, hint: Hint): KwhenError => new KwhenError("kubeconfig", message, { hint });

function filesToRead(given: string | undefined): string[] {
  if (given !== undefined) return [given];
  const listed = (process.env.KUBECONFIG ?? "").split(path.delimiter).filter(Boolean);
  const candidates = listed.length > 0 ? listed : [path.join(os.homedir(), ".kube", "config")];
  const found = candidates.filter((file) => fs.existsSync(file));
  if (found.length > 0) return found;
  throw problem(`there is no kubeconfig at ${candidates.join(" or ")}`, "name one with --kubeconfig or KUBECONFIG");
}

function readConfig(file: string, limits: Limits): ConfigFile {
  const source = readFileSource(file, limits);
  const content = attempt(() => parseYaml(source, limits));
  if (content === null || (isMap(content) && !(content instanceof KwhenError))) return { file, content };
  // The parser's own error would show the line, which may hold a token.
  const line = content instanceof KwhenError && content.span ? `:${locate(content.span).line}` : "";
  throw problem(`${file}${line}: this is not a valid kubeconfig`, "check it with `kubectl config view`");
}

/** Of several files, the first that has the name wins. */
function findEntry(files: readonly ConfigFile[], type: "context" | "cluster" | "user", name: string): Entry {
  const entries = files.flatMap(({ file, content }) =>
    digList(content, `${type}s`).map((entry) => ({ name: digText(entry, "name") ?? "", entry, file })),
  );
  const found = entries.find((entry) => entry.name === name);
  if (!found) {
    const names = entries.map((entry) => entry.name);
    const hint = suggestChoice(name, names) ?? "name another kubeconfig with --kubeconfig";
    throw problem(`there is no ${type} ${quote(name)} in ${namesOf(files)}`, hint);
  }
  const settings = dig(found.entry, type);
  return { settings: isMap(settings) ? settings : {}, folder: path.dirname(path.resolve(found.file)) };
}

const namesOf = (files: readonly ConfigFile[]): string => files.map(({ file }) => file).join(" or ");

function serverOf({ settings }: Entry, context: string): URL {
  const written = digText(settings, "server") ?? "";
  const server = URL.parse(written.includes("://") ? written : `https://${written}`);
  if (server && ["http:", "https:"].includes(server.protocol)) return server;
  throw problem(
    `the cluster of context ${quote(context)} has no usable \`server\``,
    "write it like https://api.example.com:6443",
  );
}

export function readConnection(kubeconfig: string | undefined, chosen: string | undefined, limits: Limits): Connection {
  const files = filesToRead(kubeconfig).map((file) => readConfig(file, limits));
  // An empty name, as an unset shell variable gives, must not mean whichever cluster is current.
  const context = chosen ?? files.map(({ content }) => digText(content, "current-context")).find(Boolean);
  if (context === undefined) {
    throw problem(
      `there is no current context in ${namesOf(files)}`,
      "choose one with --context, or name another file with --kubeconfig",
    );
  }
  const { settings } = findEntry(files, "context", context);
  const cluster = findEntry(files, "cluster", digText(settings, "cluster") ?? "");
  const user = digText(settings, "user");
  return {
    context,
    server: serverOf(cluster, context),
    cluster,
    user: user ? findEntry(files, "user", user) : undefined,
  };
}
