/** Characters of source text whose parsed form is kept, in each of the cache's two parts. */
const CAPACITY = 24 * 2 ** 20;

interface Parse<Parsed> {
  readonly parsed: Parsed;
  readonly size: number;
}

/**
 * Keeps the files that were parsed first, which is all of a usual bundle. Past those it keeps the latest file of each
 * recent kind, and always the very latest.
 */
export class ParseCache<Parsed> {
  private readonly first = new Map<string, Parsed>();
  private firstSize = 0;
  private readonly latestByKind = new Map<string, Parse<Parsed> & { readonly path: string }>();

  get(kind: string, path: string, parse: () => Parse<Parsed>): Parsed {
    if (this.first.has(path)) return this.first.get(path)!;
    if (this.latestByKind.get(kind)?.path === path) return this.latestByKind.get(kind)!.parsed;
    // Let go before parsing: objects that are still held while the next file is read cost the garbage collector dearly.
    this.latestByKind.delete(kind);
    const { parsed, size } = parse();
    if (this.firstSize + size <= CAPACITY) {
      this.firstSize += size;
      this.first.set(path, parsed);
    } else {
      this.makeRoom(size);
      this.latestByKind.set(kind, { path, parsed, size });
    }
    return parsed;
  }

  private makeRoom(size: number): void {
    let total = size;
    for (const [kind, held] of [...this.latestByKind].reverse()) {
      if ((total += held.size) > CAPACITY) this.latestByKind.delete(kind);
    }
  }
}
