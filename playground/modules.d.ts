/** Files of `examples/`, which scripts/build-playground.js reads. */
declare module "example:*" {
  export const files: readonly { readonly name: string; readonly text: string }[];
}
