// Rules in the fragment of a link, which a browser never sends to a server.
import { LARGEST_RULES, toSharedRules, type SharedRules } from "./draft.js";

const PREFIX = "#rules=";
const FORMAT = "deflate";
/** Input goes in by pieces, as each is unpacked whole and may grow a thousand times. */
const PIECE_BYTES = 1024;

export const holdsRules = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** Undefined if they are more than a link may bring. */
export async function linkTo({ files, namespace, example }: SharedRules): Promise<string | undefined> {
  const json = new Blob([JSON.stringify({ files, namespace, example })]);
  if (json.size > LARGEST_RULES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream(FORMAT))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

function unpack(base64: string): Promise<unknown> {
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let [read, unpacked] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) =>
      read < packed.length ? stream.enqueue(packed.slice(read, (read += PIECE_BYTES))) : stream.close(),
  });
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform: (bytes, stream) => ((unpacked += bytes.length) > LARGEST_RULES ? stream.error() : stream.enqueue(bytes)),
  });
  return new Response(pieces.pipeThrough(new DecompressionStream(FORMAT)).pipeThrough(bounded)).json();
}

/** Undefined for a link that is cut off, too large, or holds anything else. */
export async function rulesIn(fragment: string): Promise<SharedRules | undefined> {
  try {
    return toSharedRules(await unpack(fragment.slice(PREFIX.length)));
  } catch {
    return undefined;
  }
}
