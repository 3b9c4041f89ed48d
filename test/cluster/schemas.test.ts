import { expect, test } from "vitest";
import { addRelease, readTable } from "../../scripts/schema-table.js";
import { SCHEMA_TABLE } from "../../src/kubernetes/schema-table.js";
import { findPrograms } from "./support/programs.js";

test("the table of built-in schemas is current; if not, `npm run schemas` writes it", async () => {
  const release = await readTable(findPrograms());
  expect(Object.keys(release.kinds)).toContain("resource.k8s.io/DeviceTaintRule");
  expect(addRelease(SCHEMA_TABLE, release)).toEqual(SCHEMA_TABLE);
});
