// A text that templates wrote, which knows its stretches that only stand in, and those made from a password.
import type { Diagnostic, KwhenError } from "../../../base/diagnostics/error.js";
import { joinSegments } from "../../../base/diagnostics/rewrite.js";
import { lastAtOrBelow, placesOf, startOf, type Source, type Span } from "../../../base/diagnostics/source.js";
import { perObject } from "../../../base/values/memo.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { RenderedSegment } from "../../../dialects/template/rendering.js";

export interface RenderedFiles {
  readonly sources: readonly Source[];
  /** On what their templates were given, and never read. */
  readonly notes: readonly Diagnostic[];
}

export interface MarkedSegment extends RenderedSegment {
  readonly isSecret?: boolean;
}

interface PartlyRendered extends Source {
  /** The first of the marked segments that a stretch of the text overlaps. */
  findMarked(start: number, end: number, mark: Mark): MarkedSegment | undefined;
}

type Mark = "failure" | "isSecret";

export function partlyRendered(template: Source, segments: readonly MarkedSegment[]): Source {
  let length = 0;
  const marked = segments.flatMap((segment) => {
    const { text, failure, isSecret } = segment;
    length += text.length;
    // The white space around a block's lines belongs to their neighbours as well.
    const [start, end] = [length - text.trimStart().length, length - text.length + text.trimEnd().length];
    return start < end && (failure || isSecret) ? { segment, start, end } : [];
  });
  const output = joinSegments(template, segments);
  if (marked.length === 0) return output;
  const ends = [-1, ...marked.map(({ end }) => end)];
  const findMarked: PartlyRendered["findMarked"] = (start, end, mark) => {
    for (let at = lastAtOrBelow(ends, start); marked[at] && marked[at]!.start < Math.max(end, start + 1); at++) {
      if (marked[at]!.segment[mark]) return marked[at]!.segment;
    }
    return undefined;
  };
  const holdsSecret = (start: number, end: number): boolean => findMarked(start, end, "isSecret") !== undefined;
  return { ...output, findMarked, holdsSecret } as PartlyRendered;
}

const isPartlyRendered = (source: Source): source is PartlyRendered => "findMarked" in source;

/** Asked first, because a position takes another parser. */
export const hasMarks = perObject((source: Source): boolean =>
  placesOf(startOf(source)).some((place) => isPartlyRendered(place.source)),
);

function markedAt(span: Span, mark: Mark): MarkedSegment | undefined {
  if (!hasMarks(span.source)) return undefined;
  return placesOf(span)
    .map(({ source, start, end }) => (isPartlyRendered(source) ? source.findMarked(start, end, mark) : undefined))
    .find(Boolean);
}

/** Why some of the text there is not known. */
export const failureAt = (span: Span): KwhenError | undefined => markedAt(span, "failure")?.failure;

export const isFromPassword = (span: Span): boolean => markedAt(span, "isSecret") !== undefined;

/** A key, or a value with nothing inside it. */
export interface Word {
  readonly node: YamlNode;
  readonly isKey: boolean;
  readonly text: string;
  readonly span: Span;
}

/** All that is written in a value, and its own key. An alias leads to its anchor. */
export function wordsOf(node: YamlNode): Word[] {
  if (node.value === undefined) return [];
  const key = typeof node.key === "string" ? [{ node, isKey: true, text: node.key, span: node.keySpan }] : [];
  const inner = [...node.items(), ...node.fields()];
  if (inner.length > 0) return [...key, ...inner.flatMap(wordsOf)];
  const text = typeof node.value === "string" ? node.value : "";
  return node.value === null ? key : [...key, { node, isKey: false, text, span: node.span }];
}
