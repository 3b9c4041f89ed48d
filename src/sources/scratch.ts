const LARGEST_KEPT = 16 * 2 ** 20;

/**
 * Gives room for bytes that are done with before the next call. A new buffer for each file of a large bundle would make
 * V8 go through its whole heap every few files.
 */
export function scratch(): (size: number) => Uint8Array {
  let kept = new Uint8Array();
  return (size) => {
    if (size > LARGEST_KEPT) return new Uint8Array(size);
    if (size > kept.length) kept = new Uint8Array(Math.min(2 * size, LARGEST_KEPT));
    return kept.subarray(0, size);
  };
}
