// From the parser library's tree to ours, in which macros are nodes of their own.
import { Environment, ParseError, type ASTNode } from "@marcbachmann/cel-js";
import { fitsInt64 } from "../go/numbers.js";
import { hasFunction } from "./library/index.js";
import { respell, type Respelled } from "./respell.js";
import { CompileError, type Entry, type Expression, type Loop } from "./syntax.js";
import { Uint, type Value } from "./values.js";

/** The server's limits. */
const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 250;

let environment: Environment | undefined;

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

function method(name: string, receiver: Expression, args: readonly Expression[], at: number): Expression {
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
  return { kind: "loop", result, range: receiver, variables, test: argument("test"), transform, at };
}

function dottedName(node: Expression): string | undefined {
  const isPlain = node.kind === "select" && node.mode === "plain";
  return isPlain ? `${dottedName(node.operand)}.${node.field}` : node.kind === "name" ? node.name : undefined;
}

class Lowering {
  private readonly source: string;
  private readonly respelled: Respelled;
  private depth = 0;

  constructor(source: string, respelled: Respelled) {
    this.source = source;
    this.respelled = respelled;
  }

  lower(node: ASTNode): Expression {
    if (++this.depth > MOST_DEPTH) throw new CompileError("max recursion depth exceeded", node.start);
    const lowered = this.convert(node);
    this.depth--;
    return lowered;
  }

  /** The first token after a node and its closing parentheses. */
  private after({ end }: ASTNode): number {
    let at = end;
    while (" )".includes(this.respelled.text[at] ?? "$")) at++;
    return at;
  }

  private call(name: string, at: number, ...args: ASTNode[]): Expression {
    return { kind: "call", name, args: args.map((arg) => this.lower(arg)), at };
  }

  private convert(node: ASTNode): Expression {
    const { start } = node;
    switch (node.op) {
      case "value":
        return this.literal(this.respelled.literals.get(start) ?? node.args, start);
      case "id":
        return { kind: "name", name: this.source.slice(start, node.end), at: start };
      case ".":
      case ".?": {
        const [operand, at] = [this.lower(node.args[0]), this.after(node.args[0])];
        const field = this.source.slice(node.pos, node.end);
        const select = { kind: "select", mode: node.op === "." ? "plain" : "optional", operand, field, at } as const;
        const name = DOTTED_TYPES.find((type) => type.endsWith(`.${field}`) && type === dottedName(select));
        return name ? { kind: "name", name, at } : select;
      }
      case "call":
        return this.function(node.args[0], node.args[1], this.respelled.text.indexOf("(", start));
      case "rcall": {
        const [name, receiver, args] = node.args;
        const at = this.respelled.text.indexOf("(", receiver.end);
        return method(
          name,
          this.lower(receiver),
          args.map((arg) => this.lower(arg)),
          at,
        );
      }
      case "list":
        return {
          kind: "list",
          entries: this.entries(
            node.args.map((item) => [item]),
            start,
          ),
          at: start,
        };
      case "map":
        return { kind: "map", entries: this.entries(node.args, start), at: start };
      case "!_":
      case "-_":
        return this.unary(node.op, node.args, start);
      case "&&":
      case "||":
        return this.chain(node);
      default: {
        const names: Record<string, string> = { "[]": "_[_]", "[?]": "_[?_]", "?:": "_?_:_", in: "@in" };
        return this.call(names[node.op] ?? `_${node.op}_`, this.after(node.args[0]), ...node.args);
      }
    }
  }

  private literal(read: unknown, at: number): Expression {
    if (typeof read === "bigint" && !fitsInt64(read)) throw new CompileError("invalid int literal", at);
    const isUint = typeof read === "object" && read !== null && "value" in read;
    return { kind: "literal", value: isUint ? new Uint(read.value as bigint) : (read as Value), at };
  }

  private function(name: string, args: readonly ASTNode[], at: number): Expression {
    if (name !== "has" || args.length !== 1) return this.call(name, at, ...args);
    const select = this.lower(args[0]!);
    if (select.kind !== "select" || select.mode !== "plain") {
      throw new CompileError(
        "invalid argument to has() macro",
        select.at,
        "`has` takes a field, as in `has(self.name)`",
      );
    }
    return { ...select, mode: "test", at };
  }

  private unary(operator: "!_" | "-_", operand: ASTNode, at: number): Expression {
    const isAdjacent = !this.respelled.text.slice(at, operand.start).includes("(");
    // Two in a row cancel out before any type is checked.
    if (isAdjacent && operand.op === operator) return this.lower(operand.args);
    const value = operand.op === "value" ? (this.respelled.literals.get(operand.start) ?? operand.args) : undefined;
    const isNegativeNumber =
      operator === "-_" && isAdjacent && (typeof value === "bigint" || typeof value === "number");
    return isNegativeNumber ? this.literal(-value, at) : this.call(operator, at, operand);
  }

  /** `a && b && c` is one call, so that a long chain is not a deep tree. */
  private chain(last: ASTNode & { op: "&&" | "||" }): Expression {
    const operands: ASTNode[] = [];
    let node: ASTNode = last;
    for (; node.op === last.op; node = node.args[0]) operands.push(node.args[1]);
    return this.call(`_${last.op}_`, this.after(node), node, ...operands.reverse());
  }

  private entries(written: readonly (readonly ASTNode[])[], opening: number): Entry[] {
    const { text, optionalMarks } = this.respelled;
    let separator = opening;
    return written.map((parts) => {
      let first = separator + 1;
      while (text[first] === " ") first++;
      separator = this.after(parts.at(-1)!);
      const [value, key] = parts.map((part) => this.lower(part)).reverse();
      return { key, value: value!, isOptional: optionalMarks.delete(first) };
    });
  }
}

export function parse(source: string): Expression {
  if (source.length > MOST_CHARACTERS) {
    throw new CompileError(
      `expression code point size exceeds limit: size: ${source.length}, limit ${MOST_CHARACTERS}`,
      0,
    );
  }
  const limits = { maxDepth: MOST_DEPTH, maxListElements: Infinity, maxMapEntries: Infinity };
  environment ??= new Environment({ enableOptionalTypes: true, limits });
  const respelled = respell(source);
  try {
    const tree = new Lowering(source, respelled).lower(environment.parse(respelled.text).ast);
    // Lowering has taken the marks of optional items, so any that is left stands where none can.
    const [strayMark] = respelled.optionalMarks.values();
    if (strayMark !== undefined) throw new CompileError("Syntax error: unexpected '?'", strayMark);
    return tree;
  } catch (error) {
    if (error instanceof RangeError) throw new CompileError("max recursion depth exceeded", 0);
    if (!(error instanceof ParseError)) throw error;
    throw new CompileError(`Syntax error: ${error.summary}`, error.range?.start ?? 0);
  }
}
