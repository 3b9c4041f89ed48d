import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Source } from "../base/diagnostics/source.js";

/** UTF-8, or UTF-16 if a byte order mark says so. The mark is left out. */
export function decodeSource(name: string, bytes: Uint8Array): Source {
  return { name, text: legacyHookDecode(bytes) };
}
