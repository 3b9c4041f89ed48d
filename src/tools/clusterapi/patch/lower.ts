// What an operation with its value comes to in plain JSON Patch.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { isMap } from "../../../base/values/data.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import type { JsonOperation } from "./json-patch.js";
import type { Operation } from "./model.js";
import { formatPointer, valueAt } from "./pointer.js";
import type { Evaluated } from "./scope.js";

interface Lowered {
  readonly operations: readonly JsonOperation[];
  /** Set where Cluster API would do something else with the same operation. */
  readonly extension?: string | undefined;
}

const appending = (list: string, values: readonly unknown[]): JsonOperation[] =>
  values.map((value) => ({ op: "add", path: `${list}/-`, value }));

function concat({ path }: Operation, value: unknown, root: unknown): JsonOperation[] {
  const values = value ?? [];
  if (!Array.isArray(values)) {
    throw new KwhenError("type", `the value must be a list, but is ${describeKind(kindOf(value))}`, {
      hint: "to append one element, use `add` with a path that ends in `/-`",
    });
  }
  const existing = valueAt(root, path);
  if (Array.isArray(existing)) return appending(formatPointer(path), values);
  if (existing != null)
    throw new KwhenError("type", `the path must name a list, but names ${describeKind(kindOf(existing))}`);
  if (Array.isArray(valueAt(root, path.slice(0, -1)))) {
    throw new KwhenError("type", "the path must name a list, but names a place in one", {
      hint: `leave out the \`/${path.at(-1)}\``,
    });
  }
  return [{ op: "add", path: formatPointer(path), value: values }];
}

/** Whether a list that is appended cannot be meant as one element, as it is in a list of lists. */
function cannotNest(existing: readonly unknown[], values: readonly unknown[]): boolean {
  return existing.length > 0 ? !existing.some(Array.isArray) : values.every(isMap);
}

export function lower(operation: Operation, { value, isNothing, extension }: Evaluated, root: unknown): Lowered {
  const { op, path } = operation;
  if (op === "concat") return { operations: concat(operation, value, root), extension };
  const listPath = path.slice(0, -1);
  const list = op === "add" && path.at(-1) === "-" ? valueAt(root, listPath) : undefined;
  if (Array.isArray(list) && isNothing) return { operations: [], extension: "a template that renders nothing at `/-`" };
  if (Array.isArray(list) && Array.isArray(value) && cannotNest(list, value)) {
    return { operations: appending(formatPointer(listPath), value), extension: "a list added at `/-`" };
  }
  return { operations: [{ op, path: formatPointer(path), value }], extension };
}
