import { attempt, KwhenError, pointAt } from "../../base/diagnostics/error.js";
import { attemptWithin, limitsOf, overflowAsLimit, type LimitOptions } from "../../base/diagnostics/limits.js";
import { joinSegments, type Segment } from "../../base/diagnostics/rewrite.js";
import { startOf, toSource, type Source } from "../../base/diagnostics/source.js";
import { Previewer, withoutSecrets } from "../../base/secrets/preview.js";
import { Budget } from "../../base/values/budget.js";
import { lazy } from "../../base/values/memo.js";
import type { Time } from "../../base/values/time.js";
import { compileProgram } from "./compile/statements.js";
import type { Dialect } from "./dialect.js";
import { DEFAULT_DIALECT } from "./dialects.js";
import { Rendering, type RenderedSegment } from "./rendering.js";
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
  /** The output is a verdict, which must not rest on a value that is `***HIDDEN***`. */
  readonly refusesMarks?: boolean | undefined;
  /** Gives a previewer that knows more of the secrets in the data than the data itself shows. */
  readonly previewerOf?: (() => Previewer) | undefined;
}

export interface Template {
  readonly tree: TemplateTree;
  /** Never changes `data`, and reads only as much of it as the template does. Throws only `KwhenError`. */
  render(data: unknown, options?: RenderOptions): string;
  /** As `render`, but a template that is one action, white space aside, gives a list or a map as data. */
  renderValue(data: unknown): string | object;
  /** As `render`, but positions in the output lead back to the text or the action that wrote them. It can tell which lines are made from a secret. */
  renderSource(data: unknown, options?: RenderOptions): Source;
  /** The output piece by piece, each with the place of the text or the action that wrote it, before the dialect's `finish`. */
  renderSegments(data: unknown): RenderedSegment[];
}

function isOneAction({ body }: TemplateTree): boolean {
  const [first, second] = body.filter((node) => node.kind !== "text" || node.text.trim() !== "");
  return !second && first?.kind === "action" && first.pipeline.variables.length === 0;
}

/** Where the lines of the chosen segments start and end in the text of all. */
function linesOf(segments: readonly Segment[], isChosen: (index: number) => boolean): [start: number, end: number][] {
  const whole = `${segments.map(({ text }) => text).join("")}\n`;
  const lines: [number, number][] = [];
  let end = 0;
  for (const [index, { text }] of segments.entries()) {
    end += text.length;
    if (!isChosen(index) || end <= (lines.at(-1)?.[1] ?? -1)) continue;
    lines.push([whole.lastIndexOf("\n", end - text.length - 1) + 1, whole.indexOf("\n", end)]);
  }
  return lines;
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
  const renderOnce = (data: unknown, given: RenderOptions, segments?: Segment[]): [string, Rendering] => {
    const rendering = new Rendering(dialect, new Budget(limits, given.refusesMarks), given.now);
    rendering.segments = segments;
    return [rendering.run(program, dialect.enter(data) ?? undefined).toWellFormed(), rendering];
  };
  /** Renders once more, with a mark in place of each secret in the data. Undefined if it has none. */
  const renderMasked = (data: unknown, previewer: Previewer, now: Time | undefined, segments?: Segment[]): unknown => {
    // A field that is worked out on demand may have an error of its own.
    const masked = attempt(() => previewer.mask(data));
    if (masked === data || masked instanceof KwhenError) return undefined;
    return attemptWithin(limits, () => renderOnce(masked, { now }, segments));
  };
  const run = (data: unknown, given: RenderOptions, segments?: Segment[]): [string, Rendering] =>
    guarded(() => {
      try {
        return renderOnce(data, given, segments);
      } catch (error) {
        throw withoutSecrets(error, () => {
          const previewer = given.previewerOf?.() ?? new Previewer();
          const outcome = renderMasked(data, previewer, given.now);
          if (outcome) previewer.learnDifference(error, outcome);
          return previewer;
        });
      }
    });
  const renderSegments = (data: unknown, given: RenderOptions = {}): RenderedSegment[] => {
    const segments: RenderedSegment[] = [];
    run(data, given, segments);
    return segments;
  };
  return {
    tree,
    render: (data, given = {}) => run(data, given)[0],
    renderValue(data) {
      const [output, { lastPrinted: value, budget }] = run(data, {});
      const isData = (value instanceof List || value instanceof Dict) && isOneAction(tree);
      return isData ? guarded(() => toData(value, budget) as object) : output;
    },
    renderSegments,
    renderSource(data, given = {}) {
      const segments = renderSegments(data, given);
      const finished = segments.map((one) => ({ ...one, text: dialect.finish(one.text).toWellFormed() }));
      const output = joinSegments(source, finished);
      const secretLines = lazy(() => {
        const masked: Segment[] = [];
        if (!renderMasked(data, given.previewerOf?.() ?? new Previewer(), given.now, masked)) return [];
        const keyOf = ({ start, text }: Segment): string => `${start} ${text}`;
        const same = new Set(masked.map(keyOf));
        return linesOf(finished, (index) => !segments[index]!.isCopy && !same.has(keyOf(segments[index]!)));
      });
      return { ...output, holdsSecret: (start, end) => secretLines().some(([from, to]) => from <= end && start <= to) };
    },
  };
}
