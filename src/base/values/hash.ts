import { utf8 } from "./text.js";

/** FNV-1a, with its high bits mixed into the low ones. Users keep the names and shards made from it: never change it. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (const byte of utf8(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash ^ (hash >>> 16)) >>> 0;
}
