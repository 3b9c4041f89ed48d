// The type and the values of one part of an expression, whatever is wrong or unfinished beside it.
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { Previewer } from "../../base/secrets/preview.js";
import { check } from "../../eval/check.js";
import type { Documents } from "../../eval/documents.js";
import { functionTable } from "../../eval/functions/index.js";
import { environmentOf, Program, type CompileOptions } from "../../eval/program.js";
import { T, type Type } from "../../eval/types.js";
import { children, mentions, type Node } from "../../parser/ast.js";
import type { Sample } from "../../tools/troubleshoot/samples.js";

/** An expression, with all that is known of where it runs. */
export interface RuleContext {
  readonly tree: Node;
  readonly environment: CompileOptions;
  readonly documents: Documents | undefined;
  samples(): readonly Sample[];
}

/** The nodes from the innermost that passes a test up to the root. */
export function findNode(tree: Node, test: (node: Node) => boolean): Node[] | undefined {
  for (const child of children(tree)) {
    const found = findNode(child, test);
    if (found) return [...found, tree];
  }
  return test(tree) ? [tree] : undefined;
}

export interface Observed {
  readonly sample: Sample;
  /** One for each element of the loops around the part. They may be secrets. */
  readonly values: readonly unknown[];
  readonly previewer: Previewer;
  /** Without secrets. Undefined for a constant. */
  readonly shown: string | undefined;
}

export class Focus {
  /** How many loops are around the part. */
  readonly loops: number = 0;
  private readonly context: RuleContext;
  private readonly part: Node;
  /** Only what decides the part's `.` and its names, so that no `and`, `all` or error keeps it from being reached. */
  private readonly tree: Node;
  private readonly isInFunction: boolean = false;

  /** `part` stands in the place of the first of `way`, which `findNode` gives. */
  constructor(context: RuleContext, way: readonly Node[], part = way[0]!) {
    const functions = functionTable(context.environment.functions);
    this.context = context;
    // The checker copies nodes, and so this one is known by its span.
    let tree: Node = (this.part = { ...part, span: { ...part.span } });
    for (const [index, node] of way.slice(1).entries()) {
      const [child, { span }] = [way[index], node];
      if ("body" in node && child === node.body) tree = { ...node, body: tree };
      else if (node.type === "define") {
        const unknown: Node = { type: "missing", span };
        const inside: Node = { type: "pipe", input: unknown, body: tree, span };
        tree = node.parameters.reduce<Node>(
          (body, { name }) => ({ type: "let", name, value: unknown, body, span }),
          inside,
        );
        this.isInFunction = true;
      } else if (
        node.type === "call" &&
        child !== node.input &&
        functions.get(node.name)?.params?.[0]?.[1].perElement
      ) {
        tree = { ...node, name: "map", args: [tree] };
        this.loops++;
      }
    }
    this.tree = tree;
  }

  get type(): Type {
    const checked = unlessUnreadable(() => check(this.tree, environmentOf(this.context.environment)));
    return [...(checked?.types ?? [])].findLast(([{ span }]) => span === this.part.span)?.[1] ?? T.any;
  }

  /** For each of the first samples on which it can be evaluated. */
  observe(most = Infinity): Observed[] {
    const { environment, documents } = this.context;
    const isWhole = !this.isInFunction && !findNode(this.tree, ({ type }) => type === "missing");
    const program = isWhole && unlessUnreadable(() => new Program(this.tree, { ...environment, condition: false }));
    if (!program) return [];
    const names = Object.keys(environment.variables ?? {}).filter((name) => mentions(this.tree, name));
    const hasData = ({ input, variables = {} }: Sample): boolean =>
      (input !== undefined || !program.readsInput) && names.every((name) => name in variables);
    const samples = program.readsInput || names.length > 0 ? this.context.samples() : [{ input: undefined }];
    return samples
      .filter(hasData)
      .slice(0, most)
      .flatMap((sample: Sample) => {
        const previewer = sample.previewer?.() ?? new Previewer();
        const { value, error, parts } = program.explain(sample.input, sample.variables, documents, () => previewer);
        if (error?.code === "not-loaded") throw error;
        return error ? [] : { sample, values: [value].flat(this.loops), previewer, shown: parts.at(-1)?.value };
      });
  }
}
