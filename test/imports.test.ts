import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "./support/cli.js";

const importing = (name) => `import type { A } from "${name}";\n`;

test.each([
  [{ "rules/a.ts": importing("../base/b.js"), "cli/c.ts": importing("node:fs") }, ""],
  [{ "rules/a.ts": importing("../tools/olm/b.js") }, "points against the layers"],
  [{ "tools/crd/a.ts": importing("../olm/b.js") }, "ties one tool to another"],
  [{ "rules/a.ts": importing("node:fs") }, "uses Node outside the edge files"],
  [{ "rules/a.ts": "process.exit();" }, "uses a global of Node's"],
  [{ "rules/a.ts": importing("js-yaml") }, "uses another folder's library"],
  [{ "rules/a.ts": importing("./b.js"), "rules/b.ts": importing("./a.js") }, "a circle"],
])("the import check on %j", (files, fault) => {
  const root = folderWith(files);
  const { status, stderr } = spawnSync(process.execPath, ["scripts/check-imports.js", root], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual(fault ? [1, expect.stringContaining(fault)] : [0, ""]);
});
