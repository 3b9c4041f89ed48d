// Records the value of each part of a rule, for `--explain`. It compiles the tree a second time, so plain runs pay nothing.
import { counted } from "../../base/diagnostics/wording.js";
import { perObject } from "../../base/values/memo.js";
import type { TracedPart } from "../../eval/trace.js";
import { DataObject } from "./data.js";
import { compile, type Evaluator, type Run, type Scope } from "./evaluate.js";
import type { Expression, Loop } from "./syntax.js";
import { caught, Failure, List, Mapping, Opaque, Optional, scalarKey, TypeValue, Uint, type Value } from "./values.js";

/** Its values are plain data. */
export type TracedExpression = TracedPart<Expression>;

/** A loop meets the same list again at each turn. */
const collectionData = perObject((value: List | Mapping): unknown =>
  value instanceof List
    ? value.items.map(toData)
    : Object.fromEntries(value.keys().map((key) => [toData(key), toData(value.find(key))])),
);

/** What is read from a resource stays the same object or text, by which a secret is known. */
function toData(value: Value | undefined): unknown {
  if (value instanceof DataObject) return value.data;
  if (value instanceof List || value instanceof Mapping) return collectionData(value);
  if (value instanceof Optional || value instanceof Uint) return toData(value.value);
  if (value instanceof Opaque && value.kind === "untyped") return value.data;
  if (value instanceof Opaque && value.kind === "kubernetes.Quantity") return Number(`${value.identity}e-9`);
  if (value instanceof Opaque || value instanceof TypeValue) return scalarKey(value);
  if (value instanceof Uint8Array) return counted(value.length, "byte");
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : (value ?? null);
}

/** Of a loop only the element that decided it is kept, so a trace stays as small as its rule. */
function decides({ result }: Loop, value: Value | Failure): boolean {
  return value instanceof Failure || (result === "all" && value === false) || (result === "exists" && value === true);
}

/** `self.a.b` is one part. */
const isStepOf = (outer: Expression | undefined, { kind }: Expression): boolean =>
  outer?.kind === "select" && (kind === "select" || kind === "name");

export function trace(tree: Expression, names: readonly string[], run: Run): TracedExpression {
  const root: TracedExpression = { parts: [] };
  let open = root;

  const record = (node: Expression, evaluate: Evaluator, scope: Scope): Value => {
    const outer = open;
    const part: TracedExpression = { node, parts: [] };
    open = part;
    const value = caught(() => evaluate(run));
    open = outer;
    const loop = outer.node?.kind === "loop" && outer.node.range !== node ? outer.node : undefined;
    const isShown = !loop || decides(loop, value);
    if (isShown && !(value instanceof Failure)) part.value = toData(value);
    if (!loop) outer.parts.push(part);
    else if (isShown) {
      const element = run.slots[scope.names.length - 1];
      const decided = { value: element instanceof Failure ? undefined : toData(element), parts: [part] };
      outer.parts[outer.parts[0]?.node ? 1 : 0] = decided;
    }
    if (value instanceof Failure) throw value;
    return value;
  };
  const watch: Scope["watch"] = (node, evaluate, scope) => () =>
    isStepOf(open.node, node) ? evaluate(run) : record(node, evaluate, scope);

  caught(() => compile(tree, { names, watch, budget: run.budget })(run));
  return root;
}
