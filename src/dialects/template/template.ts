import { attempt, pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit, type LimitOptions } from "../../base/diagnostics/limits.js";
import { joinSegments, type Segment } from "../../base/diagnostics/rewrite.js";
import { startOf, toSource, type Source } from "../../base/diagnostics/source.js";
import { Previewer, withoutSecrets } from "../../base/secrets/preview.js";
import { Budget } from "../../base/values/budget.js";
import type { Time } from "../../base/values/time.js";
import { compileProgram } from "./compile/statements.js";
import type { Dialect } from "./dialect.js";
import { DEFAULT_DIALECT } from "./dialects.js";
import { Rendering } from "./rendering.js";
import { parseTemplate } from "./syntax/parse.js";
import type { Delimiters } from "./syntax/tokens.js";
import type { TemplateTree } from "./syntax/tree.js";
import { toData } from "./values/data.js";
import { Dict, List } from "./values/types.js";

export interface TemplateOptions extends LimitOptions {
  readonly dialect?: Dialect | undefined;
  /** In place of `{{` and `}}`. */
  readonly delimiters?: Delimiters | undefined;
}

export interface RenderOptions {
  /** What `now` and `ago` go by, in the dialects that have them. The default is the clock. */
  readonly now?: Time | undefined;
  /** Gives a previewer that knows more of the secrets in the data than the data itself shows. */
  readonly previewerOf?: (() => Previewer) | undefined;
}

export interface Template {
  readonly tree: TemplateTree;
  /** Never changes `data`, and reads only as much of it as the template does. Throws only `KwhenError`. */
  render(data: unknown, options?: RenderOptions): string;
  /** As `render`, but a template that is one action, white space aside, gives a list or a map as data. */
  renderValue(data: unknown): string | object;
  /** As `render`, but positions in the output lead back to the text or the action that wrote them. */
  renderSource(data: unknown): Source;
}

function isOneAction({ body }: TemplateTree): boolean {
  const [first, second] = body.filter((node) => node.kind !== "text" || node.text.trim() !== "");
  return !second && first?.kind === "action" && first.pipeline.variables.length === 0;
}

/** Compiles a Go template with Sprig's functions, to be rendered any number of times. Throws only `KwhenError`. */
export function compileTemplate(text: string | Source, options: TemplateOptions = {}): Template {
  const source = toSource(text, "template");
  const { dialect = DEFAULT_DIALECT, delimiters } = options;
  const limits = limitsOf(options);
  const guarded = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      throw pointAt(overflowAsLimit(error, limits), startOf(source));
    }
  };
  const tree = guarded(() => parseTemplate(source, delimiters, limits));
  const program = guarded(() => compileProgram(tree, dialect));
  const run = (data: unknown, { now, previewerOf }: RenderOptions, segments?: Segment[]): [string, Rendering] =>
    guarded(() => {
      const rendering = new Rendering(dialect, new Budget(limits), now);
      rendering.segments = segments;
      try {
        return [rendering.run(program, dialect.enter(data) ?? undefined).toWellFormed(), rendering];
      } catch (error) {
        throw withoutSecrets(error, () => {
          const previewer = previewerOf?.() ?? new Previewer();
          // A field that is worked out on demand may have an error of its own.
          attempt(() => previewer.learn(data));
          return previewer;
        });
      }
    });
  return {
    tree,
    render: (data, given = {}) => run(data, given)[0],
    renderValue(data) {
      const [output, { lastPrinted: value, budget }] = run(data, {});
      const isData = (value instanceof List || value instanceof Dict) && isOneAction(tree);
      return isData ? guarded(() => toData(value, budget) as object) : output;
    },
    renderSource(data) {
      const segments: Segment[] = [];
      run(data, {}, segments);
      const finished = segments.map((one) => ({ ...one, text: dialect.finish(one.text).toWellFormed() }));
      return joinSegments(source, finished);
    },
  };
}
