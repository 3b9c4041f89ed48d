// The worst-case cost of an expression, as the server estimates it. Its quirks are kept, because they decide which
// CRDs it takes.
import { exactly, LIST_COST, MAP_COST, UNBOUNDED, union, UNKNOWN, type Operand, type Size } from "./library/costs.js";
import type { Call, Collection, Expression, Loop, OptionalMap, Select } from "./syntax.js";
import type { Kind, Type } from "./types.js";
import { sizeOf } from "./values.js";

/** What the code that a macro stands for costs: at its ends, for each item, and for each item that passes its test. */
export const LOOP_COSTS: Record<Loop["result"], { start: number; end: number; each: number; kept: number }> = {
  all: { start: 0, end: 1, each: 3, kept: 0 },
  exists: { start: 0, end: 1, each: 4, kept: 0 },
  existsOne: { start: 0, end: 2, each: 0, kept: 2 },
  list: { start: LIST_COST, end: 1, each: 0, kept: LIST_COST + 2 },
  map: { start: MAP_COST, end: 1, each: 0, kept: 3 },
  entries: { start: MAP_COST, end: 1, each: 0, kept: 2 },
};

/** The way from `self` to a value: the first `length` of `segments`. */
interface Route {
  readonly segments: string[];
  readonly length: number;
}

/**
 * The server extends a route with Go's `append`, so routes with one stem share their next slot unless the stem's
 * length is a power of two, and the later one overwrites the earlier.
 */
function extend({ segments, length }: Route = { segments: [], length: 0 }, segment: string): Route {
  const shared = length & (length - 1) ? segments : segments.slice(0, length);
  shared[length] = segment;
  return { segments: shared, length: length + 1 };
}

/** The sizes inside a list or map that the rule itself builds. */
interface Contents {
  readonly key: Size;
  readonly value: Size;
}

interface Estimate {
  readonly cost: number;
  readonly size?: Size | undefined;
  readonly route?: Route | undefined;
  readonly contents?: Contents | undefined;
  /** For a variable: its size if neither its route nor its type gives one. */
  readonly fallback?: Size | undefined;
}

type Scope = ReadonlyMap<string, Omit<Estimate, "cost">>;

const SCALARS: readonly Kind[] = ["bool", "int", "uint", "double", "duration", "timestamp"];
const isScalar = ({ kind, params }: Type): boolean =>
  kind === "optional" ? isScalar(params[0]!) : SCALARS.includes(kind);
const total = (estimates: readonly Estimate[]): number => estimates.reduce((sum, { cost }) => sum + cost, 0);
const widest = (sizes: readonly Size[]): Size => (sizes.length > 0 ? sizes.reduce(union) : exactly(0));

function unite(a: Contents | undefined, b: Contents | undefined): Contents | undefined {
  return a && b && { key: union(a.key, b.key), value: union(a.value, b.value) };
}

class Estimator {
  private readonly self: Type;

  constructor(self: Type) {
    this.self = self;
  }

  estimate(node: Expression, scope: Scope): Estimate {
    switch (node.kind) {
      case "literal":
        return { cost: 0, size: exactly(sizeOf(node.value)) };
      case "name":
        return { cost: 1, ...(scope.get(node.name) ?? { route: extend(undefined, node.name) }) };
      case "select":
        return this.select(node, scope);
      case "call":
        return this.call(node, scope);
      case "loop":
        return this.loop(node, scope);
      case "optionalMap":
        return this.optionalMap(node, scope);
      default:
        return this.collection(node, scope);
    }
  }

  /** The first segment is taken to be `self`, whatever it is. */
  private sizeAt(segments: readonly string[]): Size | undefined {
    let type: Type | undefined = this.self;
    for (const segment of segments.slice(1)) {
      if (segment === "@keys") type = type?.kind === "map" ? type.params[0] : undefined;
      else type = segment === "@items" || segment === "@values" ? type?.params.at(-1) : type?.fields?.().get(segment);
    }
    return type && { min: 0, max: type.maxSize! };
  }

  private knownSize({ size, route, fallback }: Omit<Estimate, "cost">, { type }: Expression): Size | undefined {
    return (
      size ?? (route && this.sizeAt(route.segments.slice(0, route.length))) ?? (isScalar(type!) ? exactly(1) : fallback)
    );
  }

  private operand(node: Expression, scope: Scope): Estimate & Operand {
    const estimate = this.estimate(node, scope);
    const { route } = estimate;
    const itemSize = route && this.sizeAt([...route.segments.slice(0, route.length), "@items"]);
    const size = this.knownSize(estimate, node) ?? UNKNOWN;
    const literal = node.kind === "literal" ? node.value : undefined;
    return { ...estimate, type: node.type!, literal, size, itemSize: itemSize ?? UNKNOWN };
  }

  private select({ operand, field, mode }: Select, scope: Scope): Estimate {
    const { cost, route } = this.estimate(operand, scope);
    if (mode !== "plain") return { cost: cost + (mode === "test" ? 0 : 1) };
    const { kind } = operand.type!;
    return { cost: cost + (kind === "map" || kind === "object" ? 1 : 0), route: extend(route, field) };
  }

  private call(node: Call, scope: Scope): Estimate {
    const { name, args, overloads = [] } = node;
    // A method's receiver comes last, which matters to routes that share a slot.
    const receivers = name.startsWith(".") ? args.slice(0, 1) : [];
    const others = args.slice(receivers.length).map((arg) => this.operand(arg, scope));
    const operands = [...receivers.map((arg) => this.operand(arg, scope)), ...others];
    const [first, second, third] = operands;
    if (name === "_&&_" || name === "_||_") return { cost: total(operands) };
    if (name === "dyn") {
      return {
        cost: first!.cost + 1,
        size: first!.size === UNKNOWN ? undefined : first!.size,
        contents: first!.contents,
      };
    }
    if (name === "_?_:_") {
      const cost = first!.cost + Math.max(second!.cost, third!.cost);
      return { cost, size: union(second!.size, third!.size), contents: unite(second!.contents, third!.contents) };
    }

    const cost = total(operands) + Math.max(...overloads.map((overload) => overload.cost.estimate(operands)));
    const container = name === "_[_]" ? overloads[0]!.types()[0]!.kind : undefined;
    if (container === "list" || container === "map") {
      const route = extend(first!.route, container === "list" ? "@items" : "@values");
      return { cost, route, size: this.knownSize({ size: first!.contents?.value, route }, node) };
    }
    const sizes = overloads.flatMap((overload) => overload.cost.resultSize?.(operands) ?? []);
    const contents = name === "_+_" ? unite(first!.contents, second!.contents) : undefined;
    return { cost, size: sizes.length > 0 ? widest(sizes) : undefined, contents };
  }

  private collection({ kind, entries }: Collection, scope: Scope): Estimate {
    const keys = entries.flatMap(({ key }) => (key ? this.operand(key, scope) : []));
    const values = entries.map(({ value }) => this.operand(value, scope));
    const key = kind === "list" ? exactly(1) : widest(keys.map(({ size }) => size));
    const cost = (kind === "list" ? LIST_COST : MAP_COST) + total(keys) + total(values);
    return { cost, size: exactly(entries.length), contents: { key, value: widest(values.map(({ size }) => size)) } };
  }

  private loop({ result, range, variables, test, transform }: Loop, outer: Scope): Estimate {
    const source = this.estimate(range, outer);
    const parts = range.type!.kind === "list" ? ["@indices", "@items"] : ["@keys", "@values"];
    const scope = new Map(outer);
    for (const [index, name] of variables.entries()) {
      const isValue = index === 1 || (variables.length === 1 && range.type!.kind === "list");
      const fallback = isValue ? source.contents?.value : source.contents?.key;
      scope.set(name, { route: extend(source.route, parts[Number(isValue)]!), fallback });
    }
    const testCost = test ? this.estimate(test, scope).cost : 0;
    const made = transform && this.operand(transform, scope);
    const size = this.knownSize(source, range) ?? UNKNOWN;
    const { start, end, each, kept } = LOOP_COSTS[result];
    const cost = Math.min(
      UNBOUNDED,
      source.cost + start + end + size.max * (each + kept + testCost + (made?.cost ?? 0)),
    );
    const contents = result === "list" ? { key: exactly(1), value: union(exactly(0), made!.size) } : undefined;
    return made ? { cost, size, contents } : { cost };
  }

  /**
   * It stands for `x.hasValue() ? optional.of(transform of x.value()) : optional.none()`, which binds through a list.
   */
  private optionalMap({ isFlat, operand, variable, transform }: OptionalMap, outer: Scope): Estimate {
    const { cost } = this.estimate(operand, outer);
    const inner = this.estimate(transform, new Map([...outer, [variable, {}]]));
    return { cost: 2 * (cost + 1) + LIST_COST + inner.cost + (isFlat ? 0 : 1) };
  }
}

export function estimateCost(root: Expression, self: Type): number {
  return Math.min(UNBOUNDED, new Estimator(self).estimate(root, new Map()).cost);
}
