// kwhen against the answers that test/cluster/validate.test.ts recorded from a real API server.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { answersOfKwhen } from "./cases/answers.js";
import { TOPICS } from "./cases/index.js";

describe.each(TOPICS)("$topic", ({ cases, answersFile }) => {
  const recorded = JSON.parse(fs.readFileSync(answersFile, "utf8"));
  for (const one of cases) test(one.name, () => expect(answersOfKwhen(one)).toEqual(recorded[one.name]));
});
