// Follows the types of a template's data through `with`, `range` and variables, to the fields and words that it names.
import type { Span } from "../base/diagnostics/source.js";
import { suggestChoice } from "../base/diagnostics/suggest.js";
import { shorten } from "../base/diagnostics/wording.js";
import {
  walkTemplate,
  type Command,
  type Control,
  type Name,
  type Operand,
  type Pipeline,
  type Statement,
} from "../dialects/template/syntax/tree.js";
import { isSlip, typeOfField, wordSlip, type Slip } from "../eval/slips.js";
import { elementOf, T, type Type } from "../eval/types.js";
import type { TemplateSite } from "../rules/sites.js";

interface Scope {
  readonly dot: Type;
  /** Those that this block declares. */
  readonly variables: Map<string, Type>;
  readonly outer?: Scope;
}

const within = (outer: Scope): Scope => ({ dot: outer.dot, variables: new Map(), outer });

const variableIn = ({ variables, outer }: Scope, name: string): Type =>
  variables.get(name) ?? (outer ? variableIn(outer, name) : T.any);

/** What is known at each part of a template. */
export interface TemplateTypes {
  readonly slips: readonly (Slip & { readonly span: Span })[];
  /** For each name in a path: the type that it is looked up in. */
  readonly holders: ReadonlyMap<Name, Type>;
  /** For each operand of `eq` and `ne`: the type that it is compared with. */
  readonly compared: ReadonlyMap<Operand, Type>;
}

class TemplateChecker implements TemplateTypes {
  readonly holders = new Map<Name, Type>();
  readonly compared = new Map<Operand, Type>();
  readonly slips: (Slip & { readonly span: Span })[] = [];
  /** A variable that is assigned to may hold anything, wherever that happens. */
  readonly reassigned = new Set<string>();
  private readonly isLenient: boolean;

  constructor(isLenient: boolean) {
    this.isLenient = isLenient;
  }

  statements(body: readonly Statement[], outer: Scope): void {
    const scope = within(outer);
    for (const statement of body) {
      if ("branches" in statement) this.control(statement, scope);
      else if ("pipeline" in statement && statement.pipeline) this.pipeline(statement.pipeline, scope);
    }
  }

  private control({ kind, branches, otherwise }: Control, outer: Scope): void {
    const scope = within(outer);
    for (const { pipeline, body } of branches) {
      const type = this.pipeline(pipeline, scope);
      const dot = kind === "if" ? scope.dot : kind === "with" ? type : elementOf(type);
      // Of a `range`'s variables, the last is the element and the one before it the index.
      for (const [index, { name }] of kind === "range" ? pipeline.variables.entries() : []) {
        scope.variables.set(name, index === pipeline.variables.length - 1 ? dot : T.any);
      }
      this.statements(body, { ...scope, dot });
    }
    this.statements(otherwise, scope);
  }

  private pipeline({ commands, variables }: Pipeline, scope: Scope): Type {
    const type = commands.map((command) => this.command(command, scope)).at(-1) ?? T.any;
    for (const { name } of variables) scope.variables.set(name, this.reassigned.has(name) ? T.any : type);
    return type;
  }

  private command({ head, args }: Command, scope: Scope): Type {
    const [type, [first, ...others]] = [
      this.operand(head, scope),
      args.map((arg) => ({ arg, type: this.operand(arg, scope) })),
    ];
    if (first && head.kind === "function" && (head.name === "eq" || head.name === "ne")) {
      for (const other of others) {
        this.word(first.type, other.arg);
        this.word(other.type, first.arg);
      }
    }
    return args.length === 0 ? type : T.any;
  }

  private word(type: Type, operand: Operand): void {
    this.compared.set(operand, type);
    const slip =
      type.origins &&
      operand.kind === "literal" &&
      typeof operand.value === "string" &&
      operand.value &&
      wordSlip(type, operand.value);
    if (slip) this.slips.push({ ...slip, span: operand.span });
  }

  private operand(operand: Operand, scope: Scope): Type {
    if (operand.kind === "dot") return scope.dot;
    if (operand.kind === "variable") return variableIn(scope, operand.name);
    if (operand.kind === "pipeline") return this.pipeline(operand, scope);
    if (operand.kind !== "field") return T.any;
    return operand.names.reduce((type, name) => this.field(type, name), this.operand(operand.base, scope));
  }

  private field(type: Type, written: Name): Type {
    const { name, span } = written;
    this.holders.set(written, type);
    // Outside a schema, a value that is no map may be one of Go's, with methods.
    const found = type.origins || type.kind === "map" ? typeOfField(type, name) : T.any;
    if (!isSlip(found)) return found;
    const message = `the template's data has no \`${shorten(name)}\` here`;
    const hint = suggestChoice(name, Object.keys(type.fields ?? {}));
    const severity = this.isLenient ? "warning" : "error";
    const ofSchema =
      type.kind === "list"
        ? { ...found, hint: "go through its elements with `range`, or take one with `index`" }
        : found;
    this.slips.push({ ...(type.origins ? ofSchema : { ...found, message, hint, severity }), span });
    return T.any;
  }
}

export function templateTypes({ tree, dataType, environment }: TemplateSite): TemplateTypes {
  const checker = new TemplateChecker(environment.isLenient ?? false);
  walkTemplate(tree, (node) => {
    if (node.kind === "pipeline" && node.assigns) for (const { name } of node.variables) checker.reassigned.add(name);
  });
  checker.statements(tree.body, { dot: dataType, variables: new Map([["$", dataType]]) });
  return checker;
}
