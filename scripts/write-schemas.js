// npm run schemas. Writes src/kubernetes/schema-table.json from a real API server of each release.
import fs from "node:fs";
import { installPrograms, NEWEST_RELEASE } from "../test/cluster/support/programs.js";
import { addRelease, readTable } from "./schema-table.js";

/** Oldest first. Each has something that the others lack. When NEWEST_RELEASE moves on, add the one that it was. */
const OLDER_RELEASES = ["1.18.8", "1.20.3", "1.21.2", "1.24.3", "1.25.3", "1.30.3", "1.31.4", "1.33.4"];
/** By default, it also listens on a port that asks for no token. */
const FLAGS = { "1.18.8": { "insecure-port": 0 } };

let table = { kinds: {}, types: {} };
for (const release of [...OLDER_RELEASES, NEWEST_RELEASE]) {
  console.error(`Reading ${release}`);
  table = addRelease(table, await readTable(installPrograms(release), FLAGS[release]));
}
fs.writeFileSync("src/kubernetes/schema-table.json", `${JSON.stringify(table, undefined, 2)}\n`);
