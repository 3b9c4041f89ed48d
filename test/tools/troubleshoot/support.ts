import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { parseYaml } from "../../../src/base/yaml/parse.js";
import { FILES } from "./bundle.js";

export const yaml = (text) => parseYaml({ name: "test", text });

/** A spec around some items, which are YAML text that starts on line 5, or data. */
export function specOf(items, scope = "cluster") {
  const head = `apiVersion: troubleshoot.sh/v1beta2\nkind: ${scope === "host" ? "HostPreflight" : "Preflight"}\n`;
  const list = typeof items === "string" ? items : items.map((item) => `- ${JSON.stringify(item)}`).join("\n");
  return `${head}spec:\n  analyzers:\n${list.replaceAll(/^/gm, "    ")}\n`;
}

/** The test bundle with some files changed. Undefined takes one away. */
export function bundleWith(changes = {}) {
  const files = Object.entries({ ...FILES, ...changes }).filter(([, content]) => content !== undefined);
  return memoryDocuments({ files: Object.fromEntries(files) });
}

/** Runs one analyzer, named as `kind` or `host kind`. Its body is data or YAML text. */
export async function run(name, body, { files, documents = bundleWith(files), ...options } = {}) {
  const [kind, scope] = name.split(" ").reverse();
  const spec = specOf([{ [kind]: typeof body === "string" ? yaml(body) : body }], scope);
  return (await analyze(spec, documents, options)).results;
}

export const brief = (results) => results.map(({ status, message }) => `${status}: ${message}`);
export const titled = (results) => results.map(({ status, title, message }) => `${status}: ${title}: ${message}`);

/** Whether a condition holds for some subject, or the message of the error that it is. */
export async function holds(name, settings, when, options) {
  const results = await run(name, { ...settings, outcomes: [{ warn: { when, message: "HOLDS" } }] }, options);
  const error = results.find(({ status }) => status === "error");
  return error ? error.message : results.some(({ message }) => message.includes("HOLDS"));
}
