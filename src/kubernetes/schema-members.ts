/** A version of a kind, or a field of a type, in the table of built-in schemas. */
export interface Member {
  readonly name: string;
  readonly type: string;
  readonly isRemoved: boolean;
}

export function parseMembers(entry: string): Member[] {
  return [...entry.matchAll(/(-?)([^\s,]+?):([^,]+)/g)].map(([, mark, name, type]) => ({
    name: name!,
    type: type!,
    isRemoved: mark === "-",
  }));
}
