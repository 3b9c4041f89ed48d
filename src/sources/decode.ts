import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { hasRoom, reserve } from "../base/diagnostics/heap.js";
import type { Source } from "../base/diagnostics/source.js";

/** UTF-8, or UTF-16 if a byte order mark says so. The mark is left out. */
export function decodeSource(name: string, bytes: Uint8Array): Source {
  // One character beyond ASCII may make all of them two bytes wide.
  const isNarrow = hasRoom(2 * bytes.length) || !bytes.some((byte) => byte > 127);
  reserve(bytes.length * (isNarrow ? 1 : 2), name);
  return { name, text: legacyHookDecode(bytes) };
}
