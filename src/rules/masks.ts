// Where a file's own templates stood before they were taken out to leave YAML, and where broken YAML was mended.
import { fileSpan, lastAtOrBelow, type Span } from "../base/diagnostics/source.js";
import type { YamlNode } from "../base/yaml/node.js";

/**
 * A `value` stands for part of a scalar. `lines` may be any YAML: an action on a line of its own, or a branch that was
 * left out. A `control` writes nothing.
 */
export type MaskKind = "value" | "lines" | "control";

/** Its offsets are in the user's file. */
export interface Mask {
  readonly kind: MaskKind;
  readonly start: number;
  readonly end: number;
  /** Tells apart the blocks that the text after it may be in. It is 0 outside all. */
  readonly block: number;
}

export class Masks {
  /** Whether templates decide which lines the file has. */
  readonly shapesFile: boolean;
  private readonly masks: readonly Mask[];
  private readonly ends: readonly number[];

  private readonly outer: Masks | undefined;

  /** In the order of the file. `outer` has those that were there before, which these may overlap. */
  constructor(masks: readonly Mask[], outer?: Masks) {
    this.masks = masks;
    this.outer = outer;
    this.shapesFile = masks.some(({ kind }) => kind !== "value") || (outer?.shapesFile ?? false);
    this.ends = [-1, ...masks.map(({ end }) => end)];
  }

  get isEmpty(): boolean {
    return this.masks.length === 0;
  }

  /** The index of the first mask that ends after an offset. */
  private after(offset: number): number {
    return lastAtOrBelow(this.ends, offset);
  }

  overlaps(span: Span): boolean {
    if (this.isEmpty) return false;
    if (this.outer?.overlaps(span)) return true;
    const { start, end } = fileSpan(span);
    return (this.masks[this.after(start)]?.start ?? Infinity) < Math.max(end, start + 1);
  }

  /** Whether a template writes some of what is in this value, or may add to its end. */
  touches(node: YamlNode): boolean {
    return !this.isEmpty && node.value !== undefined && (this.overlaps(node.span) || this.reshapes(node));
  }

  /** Whether templates may add or drop fields or items of this value. */
  reshapes(node: YamlNode): boolean {
    if (this.isEmpty || node.value === undefined) return false;
    if (this.outer?.reshapes(node)) return true;
    const { source, start, end } = fileSpan(node.span);
    let reached = end;
    for (let index = this.after(start); index < this.masks.length; index++) {
      const mask = this.masks[index]!;
      if (mask.start < end && mask.kind !== "value") return true;
      if (mask.start < end) continue;
      if (/[^\s:]/.test(source.text.slice(reached, mask.start))) return false;
      if (mask.kind === "lines") return true;
      reached = mask.end;
    }
    return false;
  }

  /** Whether the one is there whenever the other is. */
  inSameBlock(a: Span, b: Span): boolean {
    if (this.outer) return this.outer.inSameBlock(a, b);
    const blockAt = (span: Span): number => this.masks[this.after(fileSpan(span).start) - 1]?.block ?? 0;
    return this.isEmpty || blockAt(a) === blockAt(b);
  }
}

export const NO_MASKS = new Masks([]);
