import { KwhenError } from "../../base/diagnostics/error.js";
import { shown, worded } from "../../base/diagnostics/wording.js";
import { dig, digKnown, digText, type DataMap } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { perObject } from "../../base/values/memo.js";
import { isMark } from "../../base/values/removed.js";
import { defineFunction } from "../define.js";
import type { Documents } from "../documents.js";
import type { CallContext, SharedWork } from "../frame.js";
import { P } from "../parameters.js";
import { T } from "../types.js";
import { ask, documentsOf, LOOKUP_STEPS, nowOf, wholeCollection } from "./lookup.js";
import { serves } from "./serves.js";

function readObjects(kind: string, namespace: string | undefined, context: CallContext): DataMap[] {
  return wholeCollection(kind, namespace, context).batches.flatMap((batch) => {
    const objects = batch.read();
    context.charge(objects.length + 1);
    context.noteOrigin(batch.origin);
    return objects;
  });
}

const listsIn = perObject<Documents, Map<string, SharedWork<DataMap[]>>>(() => new Map());

/** A source keeps only a few files parsed, so a rule for each object would parse a large bundle again and again. */
function objectsOf(kind: string, namespace: string | undefined, context: CallContext): DataMap[] {
  context.charge(LOOKUP_STEPS + kind.length + (namespace?.length ?? 0));
  const key = JSON.stringify([kind.toLowerCase(), namespace]);
  return context.share(listsIn(documentsOf(context)), key, () => readObjects(kind, namespace, context));
}

interface Names {
  readonly byName: ReadonlyMap<unknown, readonly DataMap[]>;
  /** Those whose names are missing or hidden. */
  readonly unnamed: readonly DataMap[];
}

const namesIn = new WeakMap<DataMap[], SharedWork<Names>>();

function namesOf(objects: DataMap[], context: CallContext): Names {
  return context.share(namesIn, objects, () => {
    context.charge(objects.length);
    const byName = groupBy(objects, (object) => dig(object, "metadata", "name"));
    const unnamed = [...byName].flatMap(([name, group]) => (typeof name !== "string" || isMark(name) ? group : []));
    return { byName, unnamed };
  });
}

/** For opening it, however short it is. */
const FILE_STEPS = 200;

function textOf(path: string, context: CallContext): string {
  context.charge(FILE_STEPS);
  const file = ask(context, (documents) => documents.file(path));
  if (!file) {
    throw new KwhenError("not-collected", worded`there is no file ${shown(path)} in ${context.documents!.name}`, {
      hint: "paths start at the bundle's root; check that a collector saves this file",
    });
  }
  // At half the price of a search, so that the largest file can be read and then searched.
  context.scanText(file.text.length / 2);
  context.noteOrigin(path);
  return file.text;
}

export const documentFunctions = [
  defineFunction({
    name: "resources",
    reads: "objects",
    doc: "The objects of a kind, in one namespace or in all. The kind goes by any name that kubectl takes. It is an error if they were not collected.",
    params: [
      ["kind", P.text],
      ["namespace", P.optional(P.text)],
    ],
    returns: (_input, _args, call) => T.list(call.typeOfKind(0, 1)),
    examples: [["resources('deploy', 'shop') | map(.metadata.name)", ["web"]]],
    run: (_, kind, namespace, context) => objectsOf(kind, namespace, context),
  }),
  defineFunction({
    name: "resource",
    reads: "objects",
    doc: "The object with that name, or null. Without a namespace it looks in all, and the name must be there only once.",
    params: [
      ["kind", P.text],
      ["namespace", P.optional(P.text)],
      ["name", P.text],
    ],
    returns: (_, args, call) => T.optional(call.typeOfKind(0, args.length > 2 ? 1 : undefined)),
    examples: [["resource('Deployment', 'shop', 'web').spec.replicas", 2]],
    run(_, kind, namespace, name, context) {
      const { byName, unnamed } = namesOf(objectsOf(kind, namespace, context), context);
      context.scanText(name.length);
      const found = byName.get(name) ?? [];
      context.charge(found.length || unnamed.length);
      // It may be one whose name is hidden, as that of a Node is if it is an address.
      if (found.length === 0) for (const object of unnamed) digKnown(object, context, "metadata", "name");
      if (found.length <= 1) return found[0];
      const namespaces = found.map((object) => digText(object, "metadata", "namespace")).join(", ");
      const message = worded`there are several of ${shown(kind, kind)} ${shown(name)}, in ${namespaces}`;
      throw new KwhenError("ambiguous", message, { hint: "give the namespace: `resource(kind, namespace, name)`" });
    },
  }),
  defineFunction({
    name: "file",
    reads: "files",
    doc: "The text of a file in the bundle. It is an error if there is none.",
    params: [["path", P.text]],
    returns: T.text,
    examples: [["file('logs/web.log') | lines | count(contains('ERROR'))", 1]],
    run: (_, path, context) => textOf(path, context),
  }),
  defineFunction({
    name: "files",
    reads: "files",
    doc: "The text of each file that matches a glob, in the order of their paths. `*` does not cross a `/`. It is an error if none does.",
    params: [["glob", P.text]],
    returns: T.list(T.text),
    examples: [["files('logs/*.log') | any(contains('ERROR'))", true]],
    run(_, glob, context) {
      context.charge(FILE_STEPS + glob.length);
      const paths = ask(context, (documents) => documents.glob(glob, context));
      const documents = context.documents!;
      documents.expect(paths);
      if (paths.length > 0) return paths.map((path) => textOf(path, context));
      throw new KwhenError("not-collected", worded`no file in ${documents.name} matches ${shown(glob)}`, {
        hint: "paths start at the bundle's root, and `*` does not cross a `/`",
      });
    },
  }),
  serves,
  defineFunction({
    name: "now",
    doc: "The moment that `age` counts from: when the documents were collected. Without documents, the present.",
    returns: T.time,
    examples: [["now() > time('2020-01-01')", true]],
    run: (_, context) => nowOf(context),
  }),
];
