import { KwhenError, pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit, type LimitOptions } from "../../base/diagnostics/limits.js";
import { joinSegments } from "../../base/diagnostics/rewrite.js";
import { startOf, toSource, type Source } from "../../base/diagnostics/source.js";
import { Previewer } from "../../base/secrets/preview.js";
import { refusingRemoved } from "../../base/secrets/removed.js";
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

/** An error quotes the value that was wrong, and ends up in reports and logs. */
function hideSecrets(error: KwhenError, data: unknown): void {
  const previewer = new Previewer();
  refusingRemoved(false, () => previewer.learn(data));
  error.message = previewer.hideQuotations(error.message);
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
  const run = (rendering: Rendering, data: unknown): string => {
    try {
      return rendering.run(program, dialect.enter(data) ?? undefined).toWellFormed();
    } catch (error) {
      if (error instanceof KwhenError && error.message.includes('"')) hideSecrets(error, data);
      throw error;
    }
  };
  return {
    tree,
    render: (data, { now } = {}) => guarded(() => run(new Rendering(dialect, new Budget(limits), now), data)),
    renderValue: (data) =>
      guarded(() => {
        const rendering = new Rendering(dialect, new Budget(limits), undefined);
        const output = run(rendering, data);
        const { lastPrinted: value, budget } = rendering;
        const isData = (value instanceof List || value instanceof Dict) && isOneAction(tree);
        return isData ? (toData(value, budget) as object) : output;
      }),
    renderSource: (data) =>
      guarded(() => {
        const rendering = new Rendering(dialect, new Budget(limits), undefined);
        rendering.segments = [];
        run(rendering, data);
        const finished = rendering.segments.map((one) => ({ ...one, text: dialect.finish(one.text).toWellFormed() }));
        return joinSegments(source, finished);
      }),
  };
}
