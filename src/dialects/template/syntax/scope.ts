/** The variables that are visible at a point of a template. Each declaration has its own slot; `$` has the first. */
export class Scope {
  private readonly slotsByName = new Map<string, number[]>([["$", [0]]]);
  private readonly declared: string[] = [];
  private nextSlot = 1;

  /** Few enough to search for a near name at each error. */
  get latestNames(): readonly string[] {
    return this.declared.slice(-1000);
  }

  declare(name: string): number {
    const slots = this.slotsByName.get(name) ?? [];
    this.slotsByName.set(name, slots);
    slots.push(this.nextSlot);
    this.declared.push(name);
    return this.nextSlot++;
  }

  slotOf(name: string): number | undefined {
    return this.slotsByName.get(name)?.at(-1);
  }

  /** What `work` declares is forgotten afterwards. */
  enclose<Result>(work: () => Result): Result {
    const mark = this.declared.length;
    const result = work();
    for (const name of this.declared.splice(mark)) this.slotsByName.get(name)!.pop();
    return result;
  }
}
