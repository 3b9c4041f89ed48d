// Writes src/kubernetes/schema-table.json from a real API server of each release.
import fs from "node:fs";
import { installPrograms, NEWEST_RELEASE } from "../test/cluster/support/programs.js";
import { addRelease, readTable } from "./schema-table.js";

const RELEASES = [NEWEST_RELEASE];

let table = { kinds: {}, types: {} };
for (const release of RELEASES) table = addRelease(table, await readTable(installPrograms(release)));
fs.writeFileSync("src/kubernetes/schema-table.json", `${JSON.stringify(table, undefined, 2)}\n`);
