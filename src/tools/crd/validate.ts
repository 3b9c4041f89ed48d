import { KwhenError, pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { dig, type DataMap } from "../../base/values/data.js";
import { lazy } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Documents } from "../../eval/documents.js";
import { isBuiltIn } from "../../kubernetes/built-in.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { chooseRelease, type Release } from "../../kubernetes/release.js";
import { requireObjects } from "../../rules/load.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import type { InputFile } from "../../sources/input-file.js";
import { checkBuiltIn } from "./built-in.js";
import { Catalog, type CrdEntry } from "./catalog.js";
import { compileCrd, isCrd, type Definition } from "./crd/definition.js";
import { noFaults, required, type Fault, type Faults } from "./faults.js";
import { FieldPath } from "./field-path.js";
import { readInputs } from "./inputs.js";
import { asRequest } from "./request.js";
import { admit, type Admission, type WriteOptions } from "./resource.js";
import { addDocument, assertWritten, diagnose, Validation, type CheckedDocument } from "./result.js";
import { admitByAny } from "./rival-crds.js";
import { hideSecretsWithin, isSecret, withoutExcerpt } from "./secrets.js";
import { whyNoObject, type SkipReason } from "./skipped.js";
import { checkClearValues, isSopsDocument } from "./sops.js";
import { StoredObjects } from "./stored.js";

export interface UpdateOptions extends LimitOptions, WriteOptions {
  /** The objects that the cluster holds now. A resource or a CRD that is among them is checked as an update. */
  readonly old?: readonly Source[] | undefined;
  /** Such as `1.33`. Without it, that of `documents`, or else the newest that kwhen knows. */
  readonly kubernetesVersion?: string | undefined;
}

export interface ValidateOptions extends UpdateOptions, PlaceholderOptions {
  /** Where to find the CRDs that are not among the inputs. */
  readonly documents?: Documents | undefined;
  /** A resource whose CRD is not at hand is skipped, and no error. */
  readonly skipMissingCrds?: boolean | undefined;
  /** Input without anything to check is no error. */
  readonly allowEmpty?: boolean | undefined;
}

interface NodeOptions extends ValidateOptions {
  /** The names of the files that were found in a folder. */
  readonly filesInFolders?: ReadonlySet<string>;
  /** The names of the CRDs to which a kustomization's patch gives a conversion webhook. */
  readonly crdsWithWebhooks?: ReadonlySet<unknown>;
}

interface Checked {
  readonly type: CheckedDocument["type"];
  readonly faults: Admission;
  readonly skipped?: SkipReason;
}

/** Of any document but a CRD. */
function checkObject(
  node: YamlNode,
  catalog: Catalog,
  stored: StoredObjects | undefined,
  release: Release,
  options: NodeOptions,
): Checked {
  const { value } = node;
  const identity = identityOf(value);
  const judge = (check: (object: DataMap) => Admission): Admission =>
    asRequest(isSopsDocument(value) ? checkClearValues(node, check) : check(value as DataMap), node);
  if (identity.version && isBuiltIn(identity)) {
    return { type: "built-in", faults: judge((object) => checkBuiltIn(object, release)) };
  }
  const skipped = whyNoObject(value, options.filesInFolders?.has(node.source.name) ?? false);
  if (skipped && !(identity.group && catalog.defines(identity))) return { type: "other", faults: noFaults(), skipped };

  const type = "resource";
  const refused = (errors: Fault[]): Checked => ({ type, faults: asRequest({ errors, warnings: [] }, node) });
  const missing = Object.entries({ apiVersion: identity.version, kind: identity.kind }).filter(([, text]) => !text);
  if (missing.length > 0) return refused(missing.map(([key]) => required(FieldPath.root.child(key))));
  const crds = catalog.find(identity);
  if ("reason" in crds) {
    return crds.isOnlyMissing && options.skipMissingCrds ? { ...refused([]), skipped: "missing-crd" } : refused([crds]);
  }
  const admitObject = (object: DataMap): Admission =>
    admitByAny(crds, node.source.name, (crd) =>
      admit(crd.definition(), object, {
        subresource: options.subresource,
        explain: options.explain,
        release,
        old: stored?.find(identity, crd.object),
        getsWebhook: options.crdsWithWebhooks?.has(dig(crd.object, "metadata", "name")),
      }),
    );
  return { type, faults: judge(admitObject) };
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
  options: NodeOptions,
  more?: (node: YamlNode, faults: Faults) => Faults,
): Validation {
  const limits = limitsOf(options);
  const release = chooseRelease(options.kubernetesVersion, options.documents);
  const stored = options.old && new StoredObjects(requireObjects(options.old, limits), options.old);
  const compile = (crd: unknown): Definition => compileCrd(crd, { limits, release, old: stored?.findCrd(crd) });
  const entryOf = (node: YamlNode): CrdEntry => ({
    object: node.value,
    origin: node.source.name,
    inFolder: options.filesInFolders?.has(node.source.name) ?? false,
    definition: lazy(() => within(node, limits, () => asRequest(compile(node.value), node))),
  });
  const crds = new Map(nodes.filter(({ value }) => isCrd(value)).map((node) => [node, entryOf(node)]));
  const catalog = new Catalog([...crds.values()], options.documents, limits, release);

  const result = new Validation(release);
  for (const node of nodes) {
    const crd = crds.get(node);
    const { type, faults, skipped }: Checked = crd
      ? { type: "crd", faults: crd.definition() }
      : within(node, limits, () => checkObject(node, catalog, stored, release, options));
    faults.warnings.push(...(stored?.noteUnmatched(node.value) ?? []));
    hideSecretsWithin(faults.object);
    if (faults.object) result.objects.push(faults.object);
    const problems = diagnose(more?.(node, faults) ?? faults, node);
    const shown = isSecret(node.value) ? problems.map(withoutExcerpt) : problems;
    addDocument(result, node.source.name, node.value, type, shown, skipped);
  }
  stored?.assertUsed(result.valid);
  assertWritten(options, result);
  return result;
}

/** What the API server says of the objects in some files, which may come in any order. */
export function validate(files: readonly InputFile[], options: ValidateOptions = {}): Validation {
  const { objects, unread, crdsWithWebhooks } = readInputs(files, {
    limits: limitsOf(options),
    placeholders: options.placeholders ?? {},
  });
  const filesInFolders = new Set(files.filter(({ inFolder }) => inFolder).map(({ name }) => name));
  const result = validateNodes(objects, { ...options, filesInFolders, crdsWithWebhooks });
  for (const { file, problems, skipped } of unread) {
    addDocument(result, file, undefined, "other", problems, skipped);
  }
  if (options.allowEmpty || result.documents.some(({ status }) => status !== "skipped")) return result;
  const reasons = [...new Set(result.documents.map(({ skipped }) => skipped))].join(", ");
  const cause = reasons ? `all of it was skipped (${reasons})` : "it has no YAML or JSON document at all";
  throw new KwhenError("nothing-to-check", "the input holds no object that can be checked", {
    hint: `${cause}; give --allow-empty if that is as it should be`,
  });
}
