// A Kyma module: its default resource, the CRD of that, and what Kyma expects of their status.
import { attempt, KwhenError, throwFirstError } from "../../base/diagnostics/error.js";
import { limitsOf, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { digList, isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { listItems } from "../../base/yaml/objects.js";
import { goQuote } from "../../dialects/go/quote.js";
import { isBuiltIn } from "../../kubernetes/built-in.js";
import { definedBy, identityOf } from "../../kubernetes/object-name.js";
import { record, refuseSlips, text, type ValueOf } from "../../rules/fields.js";
import { loadFile, requireFiles, requireObjects } from "../../rules/load.js";
import { fillPlaceholders } from "../../rules/placeholders/fill.js";
import type { PlaceholderOptions, PlaceholderValues } from "../../rules/placeholders/syntax.js";
import { Reader } from "../../rules/reader.js";
import { isCrd } from "./crd/definition.js";
import { CRD_KIND } from "./crd/model.js";
import type { Fault, Faults } from "./faults.js";
import { dottedPath } from "./field-path.js";
import { addDocument, Validation } from "./result.js";
import { validateNodes, type UpdateOptions } from "./validate.js";

/** The files of a module, by their paths from its root. */
export interface ModuleFiles {
  /** All paths, in the order of their names. */
  list(): readonly string[];
  /** Undefined if there is no such file. */
  read(path: string): Source | undefined;
}

interface Settings {
  readonly limits: Limits;
  readonly placeholders: PlaceholderValues;
}

const STATES = ["Processing", "Deleting", "Ready", "Error"];
const STATUS = ["schema", "openAPIV3Schema", "properties", "status"];

function addContract(document: YamlNode, given: Faults): Faults {
  const [errors, warnings] = [[...given.errors], [...given.warnings]];
  const breach = (node: YamlNode, message: string, hint?: string): Fault => {
    return { path: dottedPath(node.path.slice(document.path.length)), reason: "ModuleContract", message, hint };
  };
  if (!isCrd(document.value) && document.get("status").value !== undefined) {
    const hint = "remove it: the module's controller writes the status";
    errors.push(breach(document.get("status"), "a default resource may not have a status", hint));
  }
  for (const version of isCrd(document.value) ? document.get("spec", "versions").items() : []) {
    const [status, subresource] = [version.get(...STATUS), version.get("subresources", "status")];
    const state = status.get("properties", "state");
    if (!isMap(subresource.value)) {
      const hint = "add `subresources: {status: {}}` to the version";
      errors.push(breach(subresource, "a module's CRD needs the status subresource", hint));
    }
    const missing = STATES.filter((name) => !digList(state.value, "enum").includes(name));
    if (status.get("type").value !== "object" || state.get("type").value !== "string") {
      errors.push(breach(state, "a module's resource needs a `status.state` of type string"));
    } else if (missing.length > 0) {
      warnings.push(breach(state.get("enum"), `the \`enum\` of \`status.state\` should list ${missing.join(", ")}`));
    }
  }
  return { errors, warnings };
}

/** The documents of a file up to the first that is no YAML map, which is usually a template. */
function leadingMaps(source: Source, limits: Limits): readonly YamlNode[] {
  const { objects, problems } = loadFile(source, { tools: [], limits });
  const end = problems[0] ? source.text.lastIndexOf("\n---", problems[0].span!.start) : Infinity;
  const stray = objects.findIndex(({ value, span }) => !isMap(value) || (end < Infinity && span.start > end));
  return stray < 0 ? objects : objects.slice(0, stray);
}

function* documentsWithCrds(files: ModuleFiles, { limits, placeholders }: Settings): Generator<YamlNode> {
  for (const path of files.list()) {
    const source = attempt(() => files.read(path));
    if (source instanceof KwhenError || !source?.text.includes(CRD_KIND)) continue;
    yield* leadingMaps(fillPlaceholders(source, placeholders, limits).source, limits);
  }
}

const CONFIG = record({ defaultCR: text, manifest: text }, refuseSlips);
/** A release fills it in, and builds the files that it names. */
const CONFIG_TEMPLATE = "module-config-template.yaml";
const URL_START = /^https?:\/\//i;

interface Config {
  readonly node: YamlNode;
  readonly settings: ValueOf<typeof CONFIG>;
  readonly isTemplate: boolean;
}

function readConfig(files: ModuleFiles, limits: Limits): Config | undefined {
  const released = files.read("module-config.yaml");
  const source = released ?? files.read(CONFIG_TEMPLATE);
  const [node] = requireObjects(source ? [source] : [], limits).map(outermost);
  if (!node) return undefined;
  const reader = new Reader({ limits });
  const settings = CONFIG.read(node, reader);
  throwFirstError(reader.problems);
  return { node, settings, isTemplate: !released };
}

/** The file that a setting names. Undefined for one that only a release has. */
function readNamed(key: keyof Config["settings"], config: Config, files: ModuleFiles): Source | undefined {
  const [setting, path] = [config.node.get(key), config.settings[key]];
  if (URL_START.test(path)) return undefined;
  const hint = `give its path from the folder of ${setting.source.name}`;
  if (/^(?:[/\\]|[a-z]:[/\\])/i.test(path))
    throw setting.error("ModuleContract", `\`${key}\` may not be an absolute path`, hint);
  const source = path ? files.read(path) : undefined;
  if (source || config.isTemplate) return source;
  const message = path ? `the file that \`${key}\` names does not exist` : `\`${key}\` must name a file`;
  throw setting.error("ModuleContract", message, hint);
}

/** A release takes it from the samples. */
function readDefault(config: Config, files: ModuleFiles): Source {
  const { defaultCR } = config.settings;
  const sample = `config/samples/${defaultCR.split("/").at(-1)}`;
  const source = readNamed("defaultCR", config, files) ?? (defaultCR.endsWith("/") ? undefined : files.read(sample));
  if (source) return source;
  const [code, message] = URL_START.test(defaultCR)
    ? ["remote", "`defaultCR` is a URL, and kwhen downloads nothing"]
    : ["ModuleContract", "the file that `defaultCR` names does not exist"];
  throw config.node.get("defaultCR").error(code, message, `save the default resource as ${sample}`);
}

/** Kyma takes no list for its items. */
const outermost = (node: YamlNode): YamlNode => (node.parent ? outermost(node.parent) : node);

/** The CRD, if there is one, and the default resource. Nothing if the config names no default resource. */
function findDocuments(files: ModuleFiles, settings: Settings): YamlNode[] {
  const { limits, placeholders } = settings;
  const config = readConfig(files, limits);
  if (config?.settings.defaultCR === "") return [];
  const source = config ? readDefault(config, files) : files.read("default.yaml");
  const [file] = requireFiles(source ? [source] : [], [], settings);
  const [resource, second] = file?.objects.map(outermost) ?? [];
  if (!resource) {
    const [message, hint] = source
      ? [`${source.name} holds no default resource`, "write the module's custom resource in it"]
      : [
          "the module has no settings in a module-config.yaml or its template, and no default.yaml",
          "name the module's root folder",
        ];
    throw new KwhenError("nothing-to-check", message, { hint });
  }
  if (second && !listItems(resource.value))
    throw second.error("ModuleContract", "a module has one default resource, but this is a second document");
  const { group, kind } = identityOf(resource.value);
  if (!group || !kind || isCrd(resource.value) || isBuiltIn({ group, kind })) {
    throw resource.error(
      "ModuleContract",
      "the default resource must be a custom resource, with its `apiVersion` and `kind`",
      kind === "List" ? "Kyma takes no `List` here: save the one resource by itself" : undefined,
    );
  }

  const manifest = config && readNamed("manifest", config, files);
  const candidates = manifest
    ? requireObjects([fillPlaceholders(manifest, placeholders, limits).source], limits)
    : documentsWithCrds(files, settings);
  for (const node of candidates) {
    const defined = definedBy(node.value);
    if (isCrd(node.value) && defined.group === group && defined.kind === kind) return [node, resource];
  }
  const hint = manifest
    ? "it must be in the file that `manifest` names"
    : "a CRD inside a Helm template is not found, because templates are not rendered";
  throw resource.get("kind").error("NotFound", `no CRD found for group ${goQuote(group)}, kind ${goQuote(kind)}`, hint);
}

/** Checks a Kyma module. One whose config names no default resource is valid, and the result then has no documents. */
export function validateModule(files: ModuleFiles, options: UpdateOptions & PlaceholderOptions = {}): Validation {
  const settings = { limits: limitsOf(options), placeholders: options.placeholders ?? {} };
  const found = attempt(() => findDocuments(files, settings));
  if (!(found instanceof KwhenError)) return validateNodes(found, options, addContract);
  // These say nothing about the module, only that it could not be looked at.
  if (["remote", "limit", "file", "empty", "nothing-to-check"].includes(found.code)) throw found;
  const { severity, code, message, hint, span } = found;
  const result = new Validation();
  addDocument(result, span?.source.name ?? "", undefined, "resource", [{ severity, code, message, hint, span }]);
  return result;
}
