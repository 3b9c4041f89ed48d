import { diagnostic, KwhenError, pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import { startOf, type Source } from "../../base/diagnostics/source.js";
import { dig, isMap } from "../../base/values/data.js";
import { lazy } from "../../base/values/memo.js";
import { utf8 } from "../../base/values/text.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { refuseBlank } from "../../base/yaml/objects.js";
import { REQUEST_BYTES } from "../../dialects/cel/schema-types.js";
import { goQuote } from "../../dialects/go/quote.js";
import type { Documents } from "../../eval/documents.js";
import { isBuiltIn } from "../../kubernetes/built-in.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { chooseRelease } from "../../kubernetes/release.js";
import { loadFiles } from "../../rules/load.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import { Catalog, type CrdEntry } from "./catalog.js";
import { compileCrd, isCrd, type Definition } from "./crd/definition.js";
import { required, type Fault, type Faults, type Reason } from "./faults.js";
import { dottedPath, FieldPath } from "./field-path.js";
import { admit, type Admission, type WriteOptions } from "./resource.js";
import { addDocument, assertWritten, diagnose, Validation, type CheckedDocument } from "./result.js";
import { StoredObjects } from "./stored.js";
import { addUnfilled, checkableObjects } from "./unfilled.js";

export interface UpdateOptions extends LimitOptions, WriteOptions {
  /** The objects that the cluster holds now. A resource or a CRD that is among them is checked as an update. */
  readonly old?: readonly Source[] | undefined;
  /** Such as `1.33`. Without it, that of `documents`, or else the newest that kwhen knows. */
  readonly kubernetesVersion?: string | undefined;
}

export interface ValidateOptions extends UpdateOptions, PlaceholderOptions {
  /** Where to find the CRDs that are not among the inputs. */
  readonly documents?: Documents | undefined;
}

const DECODING: readonly Reason[] = ["UnknownField", "BadRequest", "NotFound"];

/** The server stops at a request that is too large, and then at a key that is written twice, before any other check. */
function asRequest<Given extends Faults>(faults: Given, node: YamlNode): Given {
  if (utf8(JSON.stringify(node.value)).length > REQUEST_BYTES) {
    const message = `Request entity too large: limit is ${REQUEST_BYTES}`;
    return { ...faults, errors: [{ path: FieldPath.root, reason: "RequestEntityTooLarge", message }] };
  }
  const duplicates = node.duplicateKeys().map((twice): Fault => {
    const path = dottedPath(twice.path.slice(node.path.length));
    const hint = "kubectl would silently keep the last one";
    return { path, reason: "DuplicateField", message: `duplicate field ${goQuote(path.field)}`, hint };
  });
  if (duplicates.length === 0) return faults;
  return { ...faults, errors: [...duplicates, ...faults.errors.filter(({ reason }) => DECODING.includes(reason))] };
}

/** A folder may hold a chart's values too. But what has any mark of an object must be a whole one. */
function classify(value: unknown): CheckedDocument["type"] {
  const { group, kind } = identityOf(value);
  if (isCrd(value)) return "crd";
  if (isBuiltIn(group, kind)) return "built-in";
  return group || ["kind", "metadata", "spec"].some((key) => dig(value, key) !== undefined) ? "resource" : "other";
}

function checkResource(
  value: unknown,
  catalog: Catalog,
  stored: StoredObjects | undefined,
  options: WriteOptions,
): Admission {
  const identity = identityOf(value);
  const missing = Object.entries({ apiVersion: identity.version, kind: identity.kind }).filter(([, text]) => !text);
  if (!isMap(value) || missing.length > 0) {
    return { errors: missing.map(([key]) => required(FieldPath.root.child(key))), warnings: [] };
  }
  const crd = catalog.find(identity);
  if ("reason" in crd) return { errors: [crd], warnings: [] };
  const old = stored?.find(identity, crd.object);
  return admit(crd.definition(), value, { ...options, old });
}

/** A limit is met deep inside a check, which does not know the file. */
function within<Result>(node: YamlNode, limits: Limits, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw pointAt(overflowAsLimit(error, limits), node.get("kind").span);
  }
}

/** `more` may add faults of its own to those of each document. */
export function validateNodes(
  nodes: readonly YamlNode[],
  options: ValidateOptions,
  more?: (node: YamlNode, faults: Faults) => Faults,
): Validation {
  const limits = limitsOf(options);
  const release = chooseRelease(options.kubernetesVersion, options.documents);
  const stored = options.old && new StoredObjects(options.old, limits);
  const compile = (crd: unknown): Definition => compileCrd(crd, { limits, release, old: stored?.findCrd(crd) });
  const entryOf = (node: YamlNode): CrdEntry => ({
    object: node.value,
    origin: node.source.name,
    definition: lazy(() => within(node, limits, () => asRequest(compile(node.value), node))),
  });
  const crds = new Map(nodes.filter(({ value }) => isCrd(value)).map((node) => [node, entryOf(node)]));
  const catalog = new Catalog([...crds.values()], options.documents, limits);

  const result = new Validation(release);
  for (const node of nodes) {
    const type = classify(node.value);
    const faults: Admission | undefined =
      type === "resource"
        ? within(node, limits, () => asRequest(checkResource(node.value, catalog, stored, options), node))
        : crds.get(node)?.definition();
    faults?.warnings.push(...(stored?.noteUnmatched(node.value) ?? []));
    if (faults?.object) result.objects.push(faults.object);
    const problems = faults ? diagnose(more?.(node, faults) ?? faults, node) : [];
    addDocument(result, node.source.name, node.value, type, problems);
  }
  stored?.assertUsed(result.valid);
  assertWritten(options, result);
  return result;
}

/** What the API server says of the CRDs and custom resources in some files, which may come in any order. */
export function validate(sources: readonly Source[], options: ValidateOptions = {}): Validation {
  // An object of a kind that is a slip away from a CRD's is judged too, as the server would.
  sources.forEach(refuseBlank);
  const files = loadFiles(sources, { tools: [], limits: limitsOf(options), placeholders: options.placeholders ?? {} });
  const nodes = files.flatMap(checkableObjects);
  const result = validateNodes(nodes, options);
  addUnfilled(result, files);
  // A file of nothing but comments would otherwise pass without a word.
  for (const { source } of files.filter(({ isEmpty }) => isEmpty)) {
    const warning = diagnostic("warning", "EmptyFile", "this file holds no document", { span: startOf(source) });
    addDocument(result, source.name, undefined, "other", [warning]);
  }
  if (result.documents.some(({ status }) => status !== "skipped")) return result;
  const hint =
    nodes.length > 0 ? "built-in kinds, such as Deployment, are not checked" : "it has no YAML or JSON document at all";
  throw new KwhenError("nothing-to-check", "the input holds no CRD and no custom resource", { hint });
}
