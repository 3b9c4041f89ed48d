// What the first example does not need. It loads together when any of it is used.
// Each load of its own would cut the shared code into more and smaller files.
export { allTools } from "../../../src/authoring/tools.js";
export { formatAnalysisHtml } from "../../../src/browser/analyze.js";
export { run as chart } from "./chart.js";
export { run as patch } from "./patch.js";
export { run as requirements } from "./requirements.js";
export { run as test } from "./test.js";
export { run as validate } from "./validate.js";
