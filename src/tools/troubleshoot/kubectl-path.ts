import { KwhenError } from "../../base/diagnostics/error.js";
import { wholeSpan, type Source } from "../../base/diagnostics/source.js";
import type { Budget } from "../../base/values/budget.js";
import { findAll } from "../../eval/jsonpath.js";
import { parseJsonPath } from "../../parser/jsonpath-grammar.js";

/** kubectl takes any key after a dot, with `\.` for a dot in it. */
const DOTTED_KEY = /'[^']*'|"[^"]*"|\d+\.\d+(?=[\s)])|(\.\.?)((?:\\.|[\w/-])+)/g;

function toStandard(path: string): string {
  const rooted = path.trim().replace(/^[$@]?(?:\.$)?/, "");
  return `$${/^\w/.test(rooted) ? "." : ""}${rooted}`.replaceAll(DOTTED_KEY, (whole, dots?: string, key = "") =>
    dots ? `${dots === ".." ? dots : ""}[${JSON.stringify(key.replaceAll(/\\(.)/g, "$1"))}]` : whole,
  );
}

/** A JSONPath in kubectl's braces. It gives its one result, or else the list of them. */
export function readKubectlPath(source: Source): (document: unknown, budget: Budget) => unknown {
  const span = wholeSpan(source);
  const inner = /^\s*\{([^{}]*)\}\s*$/.exec(source.text)?.[1];
  if (inner === undefined) {
    const hint = "write it like `{$.items[0].name}`";
    throw new KwhenError("syntax", "a `jsonPath` is one path in braces", { span, hint });
  }
  const path = parseJsonPath({ name: source.name, text: toStandard(inner), origin: () => span });
  return (document, budget) => {
    const found = findAll(path.query, document, budget);
    return found.length === 1 ? found[0] : found;
  };
}
