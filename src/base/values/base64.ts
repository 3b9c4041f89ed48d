import { utf8 } from "./text.js";

/** Undefined if it is not base64. */
export function decodeBase64Bytes(encoded: string): Uint8Array | undefined {
  try {
    return Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
  } catch {
    return undefined;
  }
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
