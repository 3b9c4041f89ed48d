/** Joins a spec's pieces of a path as Go does: an empty one drops out, and a leading or doubled slash means nothing. */
export function bundlePath(...pieces: string[]): string {
  return pieces
    .flatMap((piece) => piece.split("/"))
    .filter((name) => name !== "" && name !== ".")
    .join("/");
}
