// What a call or a field stands for. Macros are nodes of their own, and some names have dots in them.
import { hasFunction } from "./library/index.js";
import { CompileError, type Expression, type Loop } from "./syntax.js";

/** By name and number of arguments: the result, how many variables, and what the other arguments are. */
const LOOPS = new Map<string, readonly [Loop["result"], variables: number, ...("test" | "transform")[]]>(
  Object.entries({
    "all/2": ["all", 1, "test"],
    "all/3": ["all", 2, "test"],
    "exists/2": ["exists", 1, "test"],
    "exists/3": ["exists", 2, "test"],
    "exists_one/2": ["existsOne", 1, "test"],
    "exists_one/3": ["existsOne", 2, "test"],
    "existsOne/3": ["existsOne", 2, "test"],
    "filter/2": ["list", 1, "test"],
    "map/2": ["list", 1, "transform"],
    "map/3": ["list", 1, "test", "transform"],
    "transformList/3": ["list", 2, "transform"],
    "transformList/4": ["list", 2, "test", "transform"],
    "transformMap/3": ["map", 2, "transform"],
    "transformMap/4": ["map", 2, "test", "transform"],
    "transformMapEntry/3": ["entries", 2, "transform"],
    "transformMapEntry/4": ["entries", 2, "test", "transform"],
  } as const),
);

const DOTTED_TYPES = ["google.protobuf.Duration", "google.protobuf.Timestamp", "net.IP", "net.CIDR"];

function variableIn(node: Expression): string {
  if (node.kind !== "name") throw new CompileError("argument must be a simple name", node.at);
  if (node.name === "__result__") throw new CompileError("iteration variable overwrites accumulator variable", node.at);
  return node.name;
}

export function methodCall(name: string, receiver: Expression, args: readonly Expression[], at: number): Expression {
  if (receiver.kind === "name" && hasFunction(`${receiver.name}.${name}`)) {
    return { kind: "call", name: `${receiver.name}.${name}`, args, at };
  }
  if ((name === "optMap" || name === "optFlatMap") && args.length === 2) {
    const variable = variableIn(args[0]!);
    return { kind: "optionalMap", isFlat: name === "optFlatMap", operand: receiver, variable, transform: args[1]!, at };
  }
  const loop = LOOPS.get(`${name}/${args.length}`);
  if (!loop) return { kind: "call", name: `.${name}`, args: [receiver, ...args], at };
  const [result, count, ...roles] = loop;
  const variables = args.slice(0, count).map(variableIn);
  if (variables[0] === variables[1]) throw new CompileError(`duplicate variable name: ${variables[0]}`, args[1]!.at);
  const argument = (role: "test" | "transform"): Expression | undefined => args.slice(count)[roles.indexOf(role)];
  const transform = name === "filter" ? args[0] : argument("transform");
  return { kind: "loop", name, result, range: receiver, variables, test: argument("test"), transform, at };
}

export function functionCall(name: string, args: readonly Expression[], at: number): Expression {
  const [field] = args;
  if (name !== "has" || args.length !== 1) return { kind: "call", name, args, at };
  if (field?.kind === "select" && field.mode === "plain") return { ...field, mode: "test", at, written: undefined };
  throw new CompileError("invalid argument to has() macro", field!.at, "`has` takes a field, as in `has(self.name)`");
}

function spells(node: Expression, name: string): boolean {
  if (node.kind !== "select") return node.kind === "name" && node.name === name;
  const ending = `.${node.field}`;
  return node.mode === "plain" && name.endsWith(ending) && spells(node.operand, name.slice(0, -ending.length));
}

export function selection(operand: Expression, mode: "plain" | "optional", field: string, at: number): Expression {
  const select: Expression = { kind: "select", mode, operand, field, at, dotAt: at };
  const name = DOTTED_TYPES.find((type) => spells(select, type));
  return name ? { kind: "name", name, at } : select;
}
