// The optimizing pass: finds what each part of a tree depends on, and so which parts need not be evaluated again.
import { perObject } from "../../base/values/memo.js";
import { children, keyOf, type Node, type NodeOf } from "../../parser/ast.js";
import { implicitInput, matchArguments, splitInput } from "../define.js";
import type { Environment } from "../environment.js";

// A level says how often a value may change. That of a loop's element is the number of loops around it, from 1.

/** It depends on nothing but the documents. */
export const PER_RUN = -1;
/** It depends on the input or the variables. */
export const PER_EVALUATION = 0;
/** It calls a host's function. */
const PER_CALL = Infinity;

type Levels = readonly number[];

export interface Plan {
  /** The levels of all that a node uses from outside itself, but for `PER_RUN`. */
  levelsOf(node: Node): Levels;
  /** The costly nodes that are reached more often than their values change. */
  readonly hoisted: ReadonlySet<Node>;
}

export const highest = (levels: Levels): number => Math.max(PER_RUN, ...levels);

/** One node for each call, so that the plan knows an input that is not written too. */
export const inputOf = perObject((call: NodeOf<"call"> | NodeOf<"apply">): Node => call.input ?? implicitInput(call));

interface Scope {
  readonly loopDepth: number;
  readonly current: Levels;
  readonly lets?: { readonly key: string; readonly levels: Levels; readonly outer: Scope["lets"] };
}

interface Part {
  readonly node: Node;
  readonly levels: Levels;
  /** Its work may grow with the data. */
  readonly isCostly: boolean;
}

const isCostlyItself = (node: Node): boolean =>
  node.type === "call" ||
  node.type === "arithmetic" ||
  (node.type === "path" && node.steps.some(({ type }) => type === "each"));

class Planner implements Plan {
  readonly hoisted = new Set<Node>();
  private readonly parts = new Map<Node, Part>();
  private readonly environment: Environment;

  constructor(environment: Environment) {
    this.environment = environment;
  }

  levelsOf(node: Node): Levels {
    return this.parts.get(node)?.levels ?? [PER_CALL];
  }

  /** For a part that is reached whenever a value of the level `reached` changes. */
  consider({ node, levels, isCostly }: Part, reached: number): void {
    if (isCostly && highest(levels) < reached) this.hoisted.add(node);
  }

  visit(node: Node, scope: Scope): Part {
    const known = this.parts.get(node);
    if (known) return known;
    const { own = [], parts = [] } = this.inside(node, scope);
    const levels = [...own];
    for (const part of parts) for (const level of part.levels) if (!levels.includes(level)) levels.push(level);
    for (const part of parts) this.consider(part, Math.min(highest(levels), scope.loopDepth));
    const part = { node, levels, isCostly: isCostlyItself(node) || parts.some(({ isCostly }) => isCostly) };
    this.parts.set(node, part);
    return part;
  }

  /** The parts that are evaluated once with a node, and what else it uses. */
  private inside(node: Node, scope: Scope): { own?: Levels; parts?: readonly Part[] } {
    switch (node.type) {
      case "current":
        return { own: scope.current };
      case "root":
        return { own: [PER_EVALUATION] };
      case "name":
        return { own: this.levelsOfName(keyOf(node), scope) };
      case "call":
        return this.call(node, scope);
      case "pipe": {
        const input = this.visit(node.input, scope);
        return { parts: [input, this.visit(node.body, { ...scope, current: onceBound(input, scope) })] };
      }
      case "let": {
        const value = this.visit(node.value, scope);
        return { parts: [value, this.visit(node.body, withLet(keyOf(node), value, scope))] };
      }
      case "define":
        return { parts: [this.visit(node.body, scope)] };
      case "apply": {
        const [input, args] = [this.visit(inputOf(node), scope), node.args.map((arg) => this.visit(arg, scope))];
        const inner = node.parameters.reduce((outer, named, at) => withLet(keyOf(named), args[at]!, outer), scope);
        const body = this.visit(node.body, { ...inner, current: onceBound(input, scope) });
        // A `.` that is neither written nor checked counts only where the body uses it.
        return { parts: [...(node.input || node.inputType ? [input] : []), ...args, body] };
      }
      default:
        return { parts: children(node).map((child) => this.visit(child, scope)) };
    }
  }

  private levelsOfName(key: string, { lets, current }: Scope): Levels {
    while (lets && lets.key !== key) lets = lets.outer;
    return lets?.levels ?? (this.environment.variables.has(key) ? [PER_EVALUATION] : current);
  }

  private call(node: NodeOf<"call">, scope: Scope): { own: Levels; parts: readonly Part[] } {
    const definition = this.environment.functions.get(node.name)!;
    const { input = inputOf(node), args } = splitInput(definition, node);
    const own = new Set(definition.isImpure ? [PER_CALL] : []);
    const parts = definition.input ? [this.visit(input, scope)] : [];
    const loopDepth = scope.loopDepth + 1;
    for (const [at, arg] of matchArguments(definition, args)!.entries()) {
      if (!arg) continue;
      if (!definition.params![at]![1].perElement) {
        parts.push(this.visit(arg, scope));
        continue;
      }
      const body = this.visit(arg, { ...scope, loopDepth, current: [loopDepth] });
      this.consider(body, loopDepth);
      for (const level of body.levels) if (level !== loopDepth) own.add(level);
    }
    return { own: [...own], parts };
  }
}

/** What a host's function gave stays the same for as long as it has a name. */
function onceBound({ levels }: Part, { loopDepth }: Scope): Levels {
  return levels.includes(PER_CALL) ? [...new Set(levels.map((level) => Math.min(level, loopDepth)))] : levels;
}

function withLet(key: string, value: Part, scope: Scope): Scope {
  return { ...scope, lets: { key, levels: onceBound(value, scope), outer: scope.lets } };
}

export function planOf(tree: Node, environment: Environment): Plan {
  const planner = new Planner(environment);
  planner.consider(planner.visit(tree, { loopDepth: 0, current: [PER_EVALUATION] }), PER_EVALUATION);
  return planner;
}
