import fs from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/values/group-by.js";
import { CLOCK_FUNCTIONS } from "../../src/dialects/template/functions/dates.js";
import { YAML_FUNCTIONS } from "../../src/dialects/template/functions/documents.js";
import { COMMON_FUNCTIONS } from "../../src/dialects/template/functions/groups.js";
import { HELM_FUNCTIONS, LEFT_OUT_OF_HELM } from "../../src/dialects/template/functions/helm.js";
import { LEFT_OUT_FUNCTIONS } from "../../src/dialects/template/functions/left-out.js";

const PAGE = new URL("../../docs/templates.md", import.meta.url);
const MARK = "<!-- The rest of this page is made from the declarations by `npm run generate`. -->\n";

const code = (text) => `\`${text}\``;

function table(title, heads, rows) {
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `\n### ${title}\n\n<!-- prettier-ignore -->\n${lines.join("")}`;
}

/** Functions with one body are names for the same thing. */
function functionRows(functions) {
  return [...groupBy(functions, ({ run }) => run).values()].map(([{ usage, doc }, ...others]) => [
    code(usage),
    others.length > 0 ? `${doc} Also ${others.map(({ name }) => code(name)).join(", ")}.` : doc,
  ]);
}

test("docs/templates.md lists every function", async () => {
  const groups = {
    ...COMMON_FUNCTIONS,
    "The clock": CLOCK_FUNCTIONS,
    YAML: YAML_FUNCTIONS,
    "Helm only": HELM_FUNCTIONS,
  };
  const leftOut = [...groupBy([...LEFT_OUT_FUNCTIONS, ...LEFT_OUT_OF_HELM], ({ doc }) => doc)].map(
    ([reason, functions]) => [functions.map(({ name }) => code(name)).join(", "), reason],
  );
  const tables = [
    ...Object.entries(groups).map(([title, functions]) => table(title, ["Call", "Result"], functionRows(functions))),
    table("Left out", ["Functions", "Why"], leftOut),
  ];
  const [written] = fs.readFileSync(PAGE, "utf8").split(MARK);
  await expect(written + MARK + tables.join("")).toMatchFileSnapshot("../../docs/templates.md");
});
