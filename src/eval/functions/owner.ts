import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { shown, worded } from "../../base/diagnostics/wording.js";
import { splitApiVersion } from "../../base/values/api-version.js";
import { dig, digKnown, isMap, type DataMap } from "../../base/values/data.js";
import { perObject } from "../../base/values/memo.js";
import { asRemoved, isMark, refuseRemoved } from "../../base/values/removed.js";
import { defineFunction, type TypedCall } from "../define.js";
import type { Collection, Documents } from "../documents.js";
import type { CallContext, SharedWork } from "../frame.js";
import { typeError } from "../kinds.js";
import { P } from "../parameters.js";
import { declaredField, T, type Type } from "../types.js";
import { documentsOf, wholeCollection } from "./lookup.js";

/** The objects of one kind in one namespace. */
interface Candidates {
  readonly byName: ReadonlyMap<unknown, { readonly object: DataMap; readonly origin: string }>;
  /** One of the names that are hidden, if any is. */
  readonly hiddenName: unknown;
}

const OWNER_STEPS = 20;

/** By kind and namespace. They outlive an evaluation, since an analyzer starts one for each of its objects. */
const candidatesIn = perObject<Documents, Map<string, SharedWork<Candidates>>>(() => new Map());

function indexByName({ batches }: Collection, context: CallContext): Candidates {
  const byName = new Map<unknown, { object: DataMap; origin: string }>();
  for (const batch of batches) {
    const objects = batch.read();
    context.charge(objects.length + 1);
    for (const object of objects) byName.set(dig(object, "metadata", "name"), { object, origin: batch.origin });
  }
  return { byName, hiddenName: [...byName.keys()].find((name) => isMark(name) || asRemoved(name)) };
}

function collectionOf(group: string, kind: string, namespace: string, context: CallContext): Collection {
  const name = `${kind}.${group}`;
  const collection = attempt(() => wholeCollection(name, namespace, context));
  if (collection instanceof KwhenError && collection.code !== "unknown-kind") throw collection;
  // A name may give just the start of a group, but a reference means that very group.
  if (collection instanceof KwhenError || collection.kind.group !== group) {
    const message = worded`the owner's kind ${shown(group ? name : kind)} was not collected in ${documentsOf(context).name}`;
    throw new KwhenError("not-collected", message, {
      hint: "collect that kind too, or read `.metadata.ownerReferences` instead",
    });
  }
  return collection;
}

function candidatesOf(group: string, kind: string, namespace: string, context: CallContext): Candidates {
  const sharedAs = (key: readonly string[], work: () => Candidates): Candidates =>
    context.share(candidatesIn(documentsOf(context)), JSON.stringify(key), work);
  return sharedAs([group, kind, namespace], () => {
    const collection = collectionOf(group, kind, namespace, context);
    const index = (): Candidates => indexByName(collection, context);
    return collection.kind.namespaced ? index() : sharedAs([group, kind], index);
  });
}

function findOwner(object: DataMap, context: CallContext): DataMap | null {
  const metadata = digKnown(object, context, "metadata");
  if (!isMap(metadata)) throw typeError("`owner` needs a Kubernetes object, but this map has no `metadata`");
  const references = P.list.convert(digKnown(metadata, context, "ownerReferences") ?? null, context);
  context.charge(OWNER_STEPS + references.length);
  const reference = references.find((one) => digKnown(one, context, "controller") === true);
  if (!reference) return null;
  const field = (key: string): string => {
    const value = digKnown(reference, context, key);
    if (typeof value !== "string" || !value) throw typeError(`the reference to the owner has no \`${key}\``);
    context.scanText(value.length);
    return value;
  };
  const namespace = String(digKnown(metadata, context, "namespace") || "default");
  context.scanText(namespace.length);
  const candidates = candidatesOf(splitApiVersion(field("apiVersion")).group, field("kind"), namespace, context);
  const found = candidates.byName.get(field("name"));
  if (!found) {
    refuseRemoved(candidates.hiddenName, context);
    return null;
  }
  context.noteOrigin(found.origin);
  // With another uid, it is a later object of the same name.
  const wanted = digKnown(reference, context, "uid");
  const uid = wanted && digKnown(found.object, context, "metadata", "uid");
  return uid && uid !== wanted ? null : found.object;
}

/** Every kind has the metadata that a Pod has. */
function typeOfAnyObject({ kinds }: TypedCall): Type {
  const metadata = declaredField(kinds.ofKind({ group: "", kind: "Pod" }), "metadata") ?? T.map();
  const origins = metadata.origins?.map(({ path, realValues }) => ({ kind: "object", path, realValues }));
  const fields = { apiVersion: T.text, kind: T.text, metadata: { ...metadata, origins } };
  return { kind: "map", fields, open: true, optional: true };
}

export const owner = defineFunction({
  name: "owner",
  reads: "owners",
  doc: "The object that controls this one, by its owner reference with `controller: true`. Null if it has none, or if that object is gone. It is an error if the owner's kind was not collected.",
  input: P.object,
  returns(object, _, call) {
    call.field(call.field(object, "metadata"), "ownerReferences");
    return typeOfAnyObject(call);
  },
  examples: [["resource('ReplicaSet', 'shop', 'web-5d') | owner | .metadata.name", "web"]],
  run: findOwner,
});
