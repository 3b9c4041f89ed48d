import type { Node } from "../parser/ast.js";

/** One evaluated part of an expression. Without a node, it is the element that a loop was at. */
export interface TracedPart<Of = Node> {
  readonly node?: Of;
  /** Undefined if evaluating it failed. */
  value?: unknown;
  readonly parts: TracedPart<Of>[];
}

/** Records an evaluation for `--explain`. Of a loop it keeps one element, so it stays as small as the expression. */
export class Tracer {
  readonly root: TracedPart = { parts: [] };
  readonly origins = new Set<string>();
  private open = this.root;
  private repeated: Set<Tracer> | undefined;

  within(part: TracedPart, work: () => unknown): unknown {
    const outer = this.open;
    outer.parts.push(part);
    this.open = part;
    try {
      return work();
    } finally {
      this.open = outer;
    }
  }

  /** Records what another has recorded, as if that work were done again here. */
  repeat(other: Tracer): void {
    this.open.parts.push(...other.root.parts);
    if (this.repeated?.has(other)) return;
    (this.repeated ??= new Set()).add(other);
    for (const origin of other.origins) this.origins.add(origin);
  }

  forgetElement(): void {
    const last = this.open.parts.at(-1);
    if (last && !last.node) this.open.parts.pop();
  }
}
