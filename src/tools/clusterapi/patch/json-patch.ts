// JSON Patch (RFC 6902).
import { KwhenError } from "../../../base/diagnostics/error.js";
import { didYouMean, suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, isContainer, isMap, setOwn, type Container, type DataMap } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import { childOf, formatPointer, isWithin, parsePointer, toIndex, type Pointer } from "./pointer.js";

export interface JsonOperation {
  readonly op: string;
  readonly path: string;
  readonly from?: string;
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

  apply(operation: JsonOperation): void {
    const path = parsePointer(operation.path);
    const value = (): unknown => {
      if (operation.value !== undefined) return copyData(operation.value);
      throw new KwhenError("bad-operation", `\`${operation.op}\` needs a \`value\``);
    };
    switch (operation.op) {
      case "add":
        return this.add(path, value());
      case "replace":
        return this.replace(path, value());
      case "remove":
        return this.remove(path);
      case "copy":
        return this.add(path, copyData(this.get(parsePointer(operation.from))));
      case "move":
        return this.move(parsePointer(operation.from), path);
      case "test":
        if (sameData(this.get(path), value())) return;
        throw new KwhenError("test-failed", `the value at ${operation.path} is not the one that is tested for`);
      default:
        throw new KwhenError("bad-operation", `${quote(String(operation.op))} is no operation`, {
          hint: suggestChoice(String(operation.op), ["add", "replace", "remove", "copy", "move", "test"]),
        });
    }
  }

  private get(path: Pointer): unknown {
    return path.reduce((parent: unknown, segment, depth) => {
      const child = childOf(parent, segment);
      if (child === undefined) throw missing(parent, path, depth);
      return child;
    }, this.current);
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

  private add(path: Pointer, value: unknown): void {
    const last = path.at(-1);
    if (last === undefined) return this.replace(path, value);
    const parent = this.parentOf(path);
    if (!Array.isArray(parent)) return setOwn(parent, last, value);
    const index = last === "-" ? parent.length : toIndex(last);
    if (index === undefined || index > parent.length) {
      const error = missing(parent, path, path.length - 1);
      error.hint = "end the path with `/-` to append to a list, or with `/0` to prepend";
      throw error;
    }
    parent.splice(index, 0, value);
  }

  private replace(path: Pointer, value: unknown): void {
    this.get(path);
    if (path.length === 0) this.current = value;
    else setOwn(this.parentOf(path) as DataMap, path.at(-1)!, value);
  }

  private remove(path: Pointer): void {
    const last = path.at(-1);
    if (last === undefined) return this.replace(path, null);
    this.get(path);
    const parent = this.parentOf(path);
    if (Array.isArray(parent)) parent.splice(Number(last), 1);
    else delete parent[last];
  }

  private move(from: Pointer, path: Pointer): void {
    if (path.length > from.length && isWithin(formatPointer(path), formatPointer(from))) {
      throw new KwhenError("bad-operation", `${formatPointer(from)} cannot be moved into itself`);
    }
    const value = this.get(from);
    this.remove(from);
    this.add(path, value);
  }
}
