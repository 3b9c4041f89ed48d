import { lint } from "../../../src/authoring/lint/lint.js";

const indent = (text, width) => text.replaceAll(/^/gm, " ".repeat(width));

/** A spec around items of a list of analyzers, whose first line is line 5, or around a whole `spec`. */
export function specOf(body, kind = "Preflight") {
  if (body.startsWith("apiVersion")) return body;
  const contents = body.startsWith("-") ? `analyzers:\n${indent(body, 2)}` : body;
  return `apiVersion: troubleshoot.sh/v1beta2\nkind: ${kind}\nspec:\n${indent(contents, 2)}\n`;
}

export const findings = (text, options) => lint(text, options).toJSON().diagnostics;

/** Each finding as "line code". */
export const brief = (text, options) => findings(text, options).map(({ line, code }) => `${line} ${code}`);

/**
 * One analyzer, as `"host kind: {settings}"` and outcomes like `"fail < 3"`. The analyzer is on line 5, and outcome
 * number N, counted from 1, on line 5 + N.
 */
export function analyzerOf(head, outcomes) {
  const [, host, kind, settings] = /^(host )?(\w+)(?:: \{(.*)\})?$/.exec(head);
  const items = outcomes.map((outcome) => {
    const [, verdict, when] = /^(\w+) ?(.*)$/s.exec(outcome);
    return `\n    {${verdict}: {${when && `when: ${JSON.stringify(when)}, `}message: text}},`;
  });
  const body = `- ${kind}: {${settings ? `${settings}, ` : ""}outcomes: [${items.join("")}]}`;
  return specOf(body, host ? "HostPreflight" : "Preflight");
}
