// The operations of JSON Patch (RFC 6902) that Cluster API takes.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, isContainer, isMap, setOwn, type Container, type DataMap } from "../../../base/values/data.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import { childOf, formatPointer, parsePointer, toIndex, type Pointer } from "./pointer.js";

export interface JsonOperation {
  readonly op: "add" | "replace" | "remove";
  /** Never the whole document. */
  readonly path: string;
  readonly value?: unknown;
}

/** `pointer[depth]` is not in `parent`. */
function missing(parent: unknown, pointer: Pointer, depth: number): KwhenError {
  const segment = pointer[depth]!;
  const above = formatPointer(pointer.slice(0, depth)) || "the document";
  const what = isMap(parent) ? above : `${above}, which is ${describeKind(kindOf(parent))},`;
  const typo = isMap(parent) ? didYouMean(segment, Object.keys(parent)) : undefined;
  const advice =
    depth < pointer.length - 1 || !isContainer(parent)
      ? `add ${formatPointer(pointer.slice(0, depth + Number(isContainer(parent))))} first, in the template or with an earlier operation`
      : "only `add` can name what is not there yet";
  return new KwhenError("missing-path", `${what} has no ${quote(segment)}`, { hint: typo ?? advice });
}

function insertionIndex(list: readonly unknown[], path: Pointer): number {
  const index = path.at(-1) === "-" ? list.length : toIndex(path.at(-1)!);
  if (index !== undefined && index <= list.length) return index;
  const error = missing(list, path, path.length - 1);
  error.hint = "end the path with `/-` to append to a list, or with `/0` to prepend";
  throw error;
}

/**
 * A document being patched. A map or list is copied when it is first changed, and changed in place from then on,
 * so the original stays as it was and a long series of operations copies nothing twice.
 */
export class Draft {
  private current: unknown;
  private readonly copies = new WeakSet<Container>();

  constructor(original: unknown) {
    this.current = original;
  }

  get root(): unknown {
    return this.current;
  }

  apply({ op, path: written, value }: JsonOperation): void {
    const path = parsePointer(written);
    const parent = this.parentOf(path);
    const last = path.at(-1)!;
    if (op !== "add" && childOf(parent, last) === undefined) throw missing(parent, path, path.length - 1);
    if (!Array.isArray(parent)) {
      if (op === "remove") delete parent[last];
      else setOwn(parent, last, copyData(value));
    } else if (op === "add") parent.splice(insertionIndex(parent, path), 0, copyData(value));
    else if (op === "remove") parent.splice(Number(last), 1);
    else parent[Number(last)] = copyData(value);
  }

  private writable(value: unknown, path: Pointer, depth: number): Container {
    if (!isContainer(value)) throw missing(value, path, depth);
    if (this.copies.has(value)) return value;
    const copy = Array.isArray(value) ? [...value] : { ...value };
    this.copies.add(copy);
    return copy;
  }

  /** The map or list that holds the path's last segment, ready to be changed. */
  private parentOf(path: Pointer): Container {
    let parent = this.writable(this.current, path, 0);
    this.current = parent;
    for (const [depth, segment] of path.slice(0, -1).entries()) {
      const child = childOf(parent, segment);
      if (child === undefined) throw missing(parent, path, depth);
      const copy = this.writable(child, path, depth + 1);
      setOwn(parent as DataMap, segment, copy);
      parent = copy;
    }
    return parent;
  }
}
