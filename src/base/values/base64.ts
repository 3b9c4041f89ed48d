import { utf8 } from "./text.js";

/** Undefined if it is not base64. */
export function decodeBase64Bytes(encoded: string): Uint8Array | undefined {
  let binary: string;
  try {
    binary = atob(encoded);
  } catch {
    return undefined;
  }
  // `Uint8Array.from` would first make a list of the characters.
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** Base64 as UTF-8 text, or undefined if it is not base64. */
export function decodeBase64(encoded: string): string | undefined {
  const bytes = decodeBase64Bytes(encoded);
  return bytes && new TextDecoder().decode(bytes);
}

/** Text as UTF-8, in base64. */
export function encodeBase64(text: string): string {
  return btoa(Array.from(utf8(text), (byte) => String.fromCharCode(byte)).join(""));
}
