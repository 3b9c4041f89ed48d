import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { isMap } from "../../base/values/data.js";
import { defineFunction, type LanguageFunction } from "../../eval/define.js";
import { withDocuments, type Documents } from "../../eval/documents.js";
import { BUILT_IN_FUNCTIONS } from "../../eval/functions/index.js";
import { P } from "../../eval/parameters.js";
import { elementOf, narrowed, T, type Type } from "../../eval/types.js";
import { BUILT_IN_KINDS } from "../../kubernetes/known-kinds.js";
import { children, type Node } from "../../parser/ast.js";
import { parseLeniently } from "../../parser/parse.js";
import { printField } from "../../parser/print.js";
import { writeText } from "../../parser/text.js";
import { printableLine } from "../../report/terminal.js";
import type { Bindings } from "./bindings.js";
import { COMMANDS } from "./help.js";

/** As `node:readline` takes them: the candidates, and the end of the line that each would replace. */
export type Completions = [candidates: string[], typed: string];

interface Context {
  readonly input: unknown;
  readonly documents: Documents | undefined;
  readonly bindings: Bindings;
}

// Fields are found by evaluating: a call of this function takes the place of the field being typed, and notes the keys
// of each value that reaches it. So they are correct after any pipe and inside any loop. The checker
// shows it the type there, which has the fields that no value has yet.
const PROBE = "_probe";

/** Only what decides the probe's input, so that no `and`, `all` or error beside it keeps it from being reached. */
function wayToProbe(node: Node): Node | undefined {
  if (node.type === "call" && node.name === PROBE) return node;
  const [child, way] =
    children(node)
      .map((one) => [one, wayToProbe(one)] as const)
      .find(([, found]) => found) ?? [];
  if (!way) return undefined;
  if ((node.type === "pipe" || node.type === "let" || node.type === "define") && child === node.body)
    return { ...node, body: way };
  const isLoop =
    node.type === "call" && child !== node.input && BUILT_IN_FUNCTIONS.get(node.name)?.params?.[0]?.[1].perElement;
  return isLoop ? { ...node, name: "map", args: [way] } : way;
}

/** The keys of what `target` gives. If it is empty or ends in an operator, that is `.`. */
async function keysAfter(target: string, { input, documents, bindings }: Context): Promise<string[]> {
  const way = wayToProbe(parseLeniently({ name: "", text: `${target}.${PROBE}()` }).tree);
  if (!way) return [];
  // After `[*]` a call gets the whole list, where a field would get each element.
  const isProjected = /\[\*\][^\s|(),]*$/.test(target);
  const keys = new Set<string>();
  const note = (value: unknown): void => {
    for (const item of isProjected && Array.isArray(value) ? value : [value]) {
      if (isMap(item)) for (const key of Object.keys(item)) keys.add(key);
    }
  };
  const noteType = (type: Type): Type => {
    for (const key of Object.keys(narrowed(isProjected ? elementOf(type) : type, "map")?.fields ?? {})) keys.add(key);
    return T.any;
  };
  const probe = defineFunction({ name: PROBE, doc: "", input: P.any, returns: noteType, run: note });
  await withDocuments(
    documents,
    () => void attempt(() => bindings.compile(way, [probe]).evaluate(input, bindings.values, documents)),
  );
  return [...keys];
}

async function kindNames(documents: Documents | undefined, typed: string): Promise<string[]> {
  const kinds = await withDocuments(documents, () => documents?.kinds() ?? BUILT_IN_KINDS);
  return kinds.map(({ kind, plural }) => (/^[a-z]/.test(typed) ? plural : kind));
}

async function candidatesFor(line: string, context: Context): Promise<Completions> {
  const own = context.bindings.functionNames.map((name): Pick<LanguageFunction, "name" | "params"> => ({ name }));
  const functions = [...own, ...BUILT_IN_FUNCTIONS.values()];
  if (/^:\w*$/.test(line)) return [COMMANDS, line];
  const [, topic] = /^:help +(\w*)$/.exec(line) ?? [];
  if (topic !== undefined) return [functions.map(({ name }) => name), topic];

  const text = line.replace(/^:(?:explain|type) /, "");
  const [, quote, kind] = /\bresources?\(\s*(['"])([\w.]*)$/.exec(text) ?? [];
  if (kind !== undefined) return [(await kindNames(context.documents, kind)).map((name) => name + quote), kind];

  const [typed] = /\.?\['[^']*$|\.\[$|\.(?:[A-Za-z_][\w-]*)?$|(?<!\w)\w*$/.exec(text)!;
  const before = text.slice(0, text.length - typed.length);
  if (/^[.[]/.test(typed)) {
    const fields = (await keysAfter(before, context)).map((key) =>
      typed.includes("[") ? `[${writeText(key)}]` : printField(key),
    );
    return [fields.map((field) => (typed.startsWith(".") ? field.replace(/^\[/, ".[") : field)), typed];
  }
  const calls = functions.map(({ name, params = [] }) =>
    params.some(([, { optional }]) => !optional) ? `${name}(` : name,
  );
  if (/(?<!\|)\|\s*$/.test(before)) return [calls, typed];
  const fields = (await keysAfter(before, context)).filter((key) => /^[A-Za-z_]\w*$/.test(key));
  return [[...functions.map(({ name }) => `${name}(`), ...Object.keys(context.bindings.values), ...fields], typed];
}

/** Commands, functions, the session's names, and the kinds and fields that the data or its types have. */
export async function complete(line: string, context: Context): Promise<Completions> {
  try {
    const [candidates, typed] = await candidatesFor(line, context);
    const fitting = candidates.filter(
      (candidate) => candidate.startsWith(typed) && printableLine(candidate) === candidate,
    );
    return [[...new Set(fitting)].sort(), typed];
  } catch (error) {
    // Data that cannot be loaded is reported when an expression reads it.
    if (error instanceof KwhenError) return [[], ""];
    throw error;
  }
}
