// esbuild splits only ES modules, and V8's code cache takes only scripts, so the command's chunks are converted.
import { transform } from "esbuild";

const IMPORTS_OF_CHUNKS = /^(?:import(?:\{[^}]*\}from)?"\.\/chunk-\w+\.js";)+/;
const IMPORTS_OF_BUILT_INS = /\bimport ([\w$]+) from("node:[\w/]+");/g;
const EXPORTS = /export\{([^}]*)\};\n$/;

/**
 * esbuild would make a getter of each export, also of all that `node:fs` has, and call it at each use. That slows both
 * the start and hot loops. Plain values are safe because the linter refuses `export let`, and chunks import each other
 * in no circle.
 */
function withPlainBindings(module) {
  const asRequires = (imports) =>
    imports
      .replaceAll(/import(\{[^}]*\})from("[^"]+")/g, "const $1=require($2)")
      .replaceAll(/import("[^"]+")/g, "require($1)")
      .replaceAll(" as ", ":");
  const asObject = (_, names) => `module.exports={${names.replaceAll(/([\w$]+) as ([\w$]+)/g, "$2:$1")}}`;
  return module
    .replace(IMPORTS_OF_CHUNKS, asRequires)
    .replaceAll(IMPORTS_OF_BUILT_INS, "var $1=require($2);")
    .replace(EXPORTS, asObject);
}

export async function asScript(module, target) {
  const { code } = await transform(withPlainBindings(module), {
    format: "cjs",
    platform: "node",
    target,
    minify: true,
    banner: '"use strict";',
    supported: { "dynamic-import": false },
  });
  return code;
}
