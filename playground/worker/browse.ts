// The kinds, objects and files of the data. A screen is often shared, so what looks like a secret is hidden.
import { KwhenError } from "../../src/base/diagnostics/error.js";
import type { Source } from "../../src/base/diagnostics/source.js";
import { shorten } from "../../src/base/diagnostics/wording.js";
import { Previewer } from "../../src/base/secrets/preview.js";
import { hideSecretsInText } from "../../src/base/secrets/secrets-in-text.js";
import { isContainer, type Container } from "../../src/base/values/data.js";
import { compareText } from "../../src/base/values/text.js";
import { unwatched } from "../../src/base/values/view.js";
import { withDocuments, type Documents } from "../../src/eval/documents.js";
import { fullName } from "../../src/kubernetes/kinds.js";
import { identityOf } from "../../src/kubernetes/object-name.js";
import { printField } from "../../src/parser/print.js";
import { writeText } from "../../src/parser/text.js";
import type { FieldRow, KindEntry, ObjectAddress, ValueOf } from "../protocol.js";
import { objectAt, requireData } from "./data.js";
import { excerptOf } from "./excerpt.js";
import { toProblem } from "./problems.js";

const LONGEST_VALUE = 2000;
const LONGEST_FILE = 2_000_000;
const DEEPEST_FOLDER = 16;

function read<Value>(work: (documents: Documents) => Value): Promise<Value> {
  const { documents } = requireData();
  return withDocuments(documents, () => work(documents));
}

export async function kinds(): Promise<KindEntry[]> {
  return (await read((documents) => documents.kinds()))
    .map((known) => ({ fullName: fullName(known), kind: known.kind, group: known.group }))
    .sort((a, b) => compareText(a.kind, b.kind));
}

export function objects(kind: string): Promise<ValueOf<"objects">> {
  return read((documents) => {
    const { batches, gap } = documents.collection(kind);
    const entries = batches.flatMap((one, batch) =>
      one.read().map((object, index) => {
        const { name, namespace } = identityOf(unwatched(object));
        return { kind, batch, index, name, namespace };
      }),
    );
    return { objects: entries, gap: gap && toProblem(gap) };
  });
}

function* rowsOf(container: Container, parent: string, depth: number): Generator<FieldRow> {
  const isList = Array.isArray(container);
  for (const [name, value] of Object.entries(unwatched(container) as Container)) {
    const step = isList ? `[${name}]` : printField(name);
    const path = parent === "" && !step.startsWith(".") ? `.${step}` : parent + step;
    // As kubectl leaves it out.
    if (path === ".metadata.managedFields") continue;
    const row = { depth, key: isList ? step : name, path, isText: typeof value === "string" };
    if (!isContainer(value)) yield { ...row, value: shorten(value === "" ? '""' : String(value), LONGEST_VALUE) };
    else if (Object.keys(unwatched(value) as Container).length === 0)
      yield { ...row, value: Array.isArray(value) ? "[]" : "{}" };
    else yield* [row, ...rowsOf(value, path, depth + 1)];
  }
}

export async function fields(address: ObjectAddress): Promise<FieldRow[]> {
  return [...rowsOf(new Previewer().mask(await objectAt(address)) as Container, "", 0)];
}

function pathsIn(documents: Documents): string[] {
  return Array.from({ length: DEEPEST_FOLDER }, (_, depth) => documents.glob(`${"*/".repeat(depth)}*`)).flat();
}

/** Files that were given one by one are in no folder, and so no rule can read them by name. */
const looseFiles = async (): Promise<Source[]> => (await requireData().manifests()).filter(({ inFolder }) => !inFolder);

export async function paths(): Promise<string[]> {
  return [...(await read(pathsIn)), ...(await looseFiles()).map(({ name }) => name)].sort(compareText);
}

export async function fileText(path: string): Promise<ValueOf<"fileText">> {
  const loose = (await looseFiles()).find(({ name }) => name === path);
  const source = loose ?? (await read((documents) => documents.file(path)));
  if (!source) throw new KwhenError("file", `there is no file ${path}`);
  const { text, isCut } = excerptOf(source.text, LONGEST_FILE);
  return { text: hideSecretsInText(text), isCut, expression: loose ? undefined : `file(${writeText(path)})` };
}
