// KOTS's functions that ask the cluster, which a bundle or manifests answer here too.
import { KwhenError } from "../../../../base/diagnostics/error.js";
import type { Limits } from "../../../../base/diagnostics/limits.js";
import { splitApiVersion } from "../../../../base/values/api-version.js";
import { dig, digText, type DataMap } from "../../../../base/values/data.js";
import { refuseRemoved } from "../../../../base/values/removed.js";
import { compareText } from "../../../../base/values/text.js";
import { parseJson } from "../../../../base/yaml/parse.js";
import { onText, templateFunction, type TemplateFunction } from "../../../../dialects/template/functions/define.js";
import { withInt64s } from "../../../../dialects/template/values/data.js";
import { goInt, Int, type GoStruct, type Value } from "../../../../dialects/template/values/types.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, type Documents } from "../../../../eval/documents.js";
import { findDistributions } from "../../analyzers/cluster/distribution.js";
import { KURL } from "../../analyzers/products.js";
import { Collected } from "../../collected.js";
import { ADD_ON_KEYS, findInstaller, goInstaller, INSTALLERS } from "../../installer.js";

export interface SourceAccess {
  documents(): Documents;
  /** An object as a template gets it. */
  handOver(object: DataMap): DataMap;
  readonly limits: Limits;
}

function objectsOf({ documents }: SourceAccess, kind: string, namespace?: string): DataMap[] {
  const { batches, gap } = documents().collection(kind, namespace);
  if (gap) throw new KwhenError(gap.code, gap.wording, { hint: gap.hint });
  return batches.flatMap((batch) => batch.read());
}

function savedFile({ documents, limits }: SourceAccess, path: string): Collected | undefined {
  const file = documents().file(path);
  return file && new Collected(parseJson(file, limits), path);
}

/** `part` is a field of what the server says of its version, and `index` its place in the version itself. */
function serverVersion(source: SourceAccess, part?: readonly [field: string, index: number]): string {
  const saved = savedFile(source, SERVER_VERSION_FILE);
  const version = saved?.text("string").replace(/^v/, "");
  if (version) return part ? saved!.text("info", part[0]) || (version.split(".")[part[1]] ?? "") : version;
  const hint = "use a support bundle or `--cluster`";
  throw new KwhenError("not-collected", `${source.documents().name} does not have the version of Kubernetes`, { hint });
}

const isKurl = (source: SourceAccess): boolean => objectsOf(source, "Node").some(KURL.isSign);

const KOTS_SPELLINGS: Readonly<Record<string, string>> = {
  digitalocean: "digitalOcean",
  "docker-desktop": "dockerDesktop",
};

function distribution(source: SourceAccess): string {
  const found = findDistributions(objectsOf(source, "Node"), savedFile(source, DISCOVERY_FILE));
  if (found.includes("openshift")) return "openShift";
  if (found.includes("embedded-cluster") && found.includes("k0s")) return "embedded-cluster";
  const [name = ""] = found;
  if (found.length <= 1) return KOTS_SPELLINGS[name] ?? name;
  throw new KwhenError("kots-template", `\`Distribution\` could be any of ${found.join(", ")} in this cluster`, {
    hint: "KOTS takes the last sign that it meets: use the `distribution` analyzer, which knows them all",
  });
}

const nameOf = (object: DataMap): string | undefined => digText(object, "metadata", "name");

function lookUp(source: SourceAccess, apiVersion: string, kind: string, namespace: string, name: string): Value {
  const { group } = splitApiVersion(apiVersion);
  const objects = objectsOf(source, group ? `${kind}.${group}` : kind, namespace || undefined);
  const found = name
    ? objects.find((object) => nameOf(object) === name)
    : { apiVersion, kind: `${kind}List`, items: objects };
  return withInt64s(source.handOver(found ?? {}));
}

/** The Installer `base` in `default`, or else the newest there. */
function installerOf(source: SourceAccess): DataMap | undefined {
  const all = source.documents().collection(INSTALLERS, "default");
  if (all.gap && !isKurl(source)) return undefined;
  const base = objectsOf(source, INSTALLERS, "default").find((object) => nameOf(object) === "base");
  return base ?? findInstaller({ collection: () => all })?.installer;
}

/** By paths such as `Kubernetes.Version`. Only those that are asked for are read. */
function kurlSettings(source: SourceAccess): Map<string, () => unknown> {
  const installer = source.handOver(installerOf(source) ?? {});
  const spec = goInstaller(installer).field("Spec") as GoStruct;
  const addOns = spec.fieldNames().filter((_, at) => dig(installer, "spec", ADD_ON_KEYS[at]!) != null);
  return new Map(
    addOns.flatMap((addOn) => {
      const settings = spec.field(addOn) as GoStruct;
      return settings.fieldNames().map((name) => [`${addOn}.${name}`, () => settings.field(name)] as const);
    }),
  );
}

/** Undefined for a setting that is missing, or is no text, boolean or integer. */
function scalarOf(read: (() => unknown) | undefined): string | boolean | Int | undefined {
  const value = read?.();
  refuseRemoved(value);
  return typeof value === "string" || typeof value === "boolean" || value instanceof Int ? value : undefined;
}

export function sourceFunctions(source: SourceAccess): TemplateFunction[] {
  const fact = (name: string, doc: string, answer: () => Value): TemplateFunction =>
    templateFunction(name, [], doc, answer);
  const setting = (name: string, convert: (value: ReturnType<typeof scalarOf>) => Value): TemplateFunction =>
    onText(name, "A setting of kURL's Installer.", (path) => convert(scalarOf(kurlSettings(source).get(path))));
  return [
    fact("IsKurl", "Whether kURL made the cluster.", () => isKurl(source)),
    fact("Distribution", "The distribution of Kubernetes.", () => distribution(source)),
    fact("NodeCount", "The number of nodes.", () => goInt(objectsOf(source, "Node").length)),
    fact("KubernetesVersion", "The server's version.", () => serverVersion(source)),
    fact("KubernetesMajorVersion", "Its first number.", () => serverVersion(source, ["major", 0])),
    fact("KubernetesMinorVersion", "Its second number.", () => serverVersion(source, ["minor", 1])),
    templateFunction(
      "Lookup",
      ["apiVersion:string", "kind:string", "namespace:string", "name:string"],
      "An object, or without a name a list.",
      (apiVersion, kind, namespace, name) => lookUp(source, apiVersion, kind, namespace, name),
    ),
    setting("KurlString", (value) => (typeof value === "string" ? value : "")),
    setting("KurlInt", (value) => (value instanceof Int ? value : goInt(0))),
    setting("KurlBool", (value) => value === true),
    setting("KurlOption", (value) => String(value ?? "")),
    fact("KurlAll", "All the settings of kURL's Installer.", () => {
      const values = [...kurlSettings(source)].map(([path, read]) => [path, scalarOf(read)] as const);
      return values
        .map(([path, value]) => (value === undefined ? "" : `${path}:${value}`))
        .sort(compareText)
        .join(" ");
    }),
  ];
}
