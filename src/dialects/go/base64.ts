import { toByteArray, type Bytes } from "./bytes.js";

/** Where Go finds fault with base64, if it does. Line breaks are skipped, but count for the position. */
export function base64Fault(text: Bytes): number | undefined {
  const end = text.search(/[^A-Za-z\d+/\r\n]|$/);
  const inBlock = text.slice(0, end).replace(/[\r\n]/g, "").length % 4;
  if (end === text.length) return inBlock === 0 ? undefined : end - inBlock;
  if (text[end] !== "=" || inBlock < 2) return end;
  const skipBreaks = (at: number): number => at + text.slice(at).search(/[^\r\n]|$/);
  let next = skipBreaks(end + 1);
  if (inBlock === 2) {
    if (text[next] !== "=") return next === text.length ? next : next - 1;
    next = skipBreaks(next + 1);
  }
  return next < text.length ? next : undefined;
}

/** Padded base64 as Go reads it, which is stricter than the language's `base64Decode`. */
export function base64Bytes(text: string): Uint8Array | undefined {
  return base64Fault(text) === undefined ? toByteArray(atob(text)) : undefined;
}
