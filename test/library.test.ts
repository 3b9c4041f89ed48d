import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import { ROOT } from "./support/cli.js";

test("the library exports just what its page lists", () => {
  const page = fs.readFileSync(path.join(ROOT, "docs/library.md"), "utf8");
  const [table] = page.slice(page.indexOf("| Names |")).split("\n\n");
  const listed = [...table.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, names]) => names.replaceAll("`", "").split(", "));
  expect(Object.keys(library).sort()).toEqual(listed.sort());
});
