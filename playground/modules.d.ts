/** A folder of `examples/`, which scripts/build-playground.js reads. The names are paths from that folder. */
declare module "example:*" {
  export const files: readonly { readonly name: string; readonly text: string }[];
}
