// What is bundled of the `yaml` package. Its build for Node is CommonJS, of which nothing unused can be left out.
export { CST, Lexer, Parser } from "../node_modules/yaml/browser/index.js";
