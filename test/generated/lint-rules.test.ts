import { expect, test } from "vitest";
import { RULES } from "../../src/authoring/lint/rules/index.js";

const HEAD = `# Lint rules

<!-- Generated from the rules in src/authoring/lint/rules by \`npm run generate\`. -->

What [\`kwhen lint\`](lint.md) finds. Each example is part of a spec's list of analyzers, or a whole \`spec\`.
`;

const block = (title, text) => `${title}\n\n\`\`\`yaml\n${text}\n\`\`\``;

function section({ code, summary, doc, bad, good, isShownOnHost, target }) {
  const text = [summary, doc, target && `Only with \`--target ${target}\`.`].filter(Boolean).join(" ");
  return [
    `## ${code}`,
    text,
    block(isShownOnHost ? "Wrong, in a HostPreflight:" : "Wrong:", bad),
    block("Right:", good),
  ];
}

test("docs/lint-rules.md is what the rules say", async () => {
  const rows = RULES.map(({ code, severity, summary }) => `| [\`${code}\`](#${code}) | ${severity} | ${summary} |`);
  const table = ["| Code | Severity | Finds |", "| --- | --- | --- |", ...rows].join("\n");
  await expect(`${HEAD}\n${[table, ...RULES.flatMap(section)].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/lint-rules.md",
  );
});
