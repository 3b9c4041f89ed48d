import { expect, test } from "vitest";
import { findKubectl } from "../cluster/support/programs.js";
import { folderWith } from "../support/cli.js";
import { folderWithLinks, listCommands, run } from "./support.js";

const KUBECTL = findKubectl();

function kubectl(...args) {
  const env = { PATH: folderWithLinks("kubectl-kwhen", "kubectl_complete-kwhen"), HOME: folderWith() };
  return run(KUBECTL, args, { env });
}

test("kubectl runs it, and gives its exit status", async () => {
  const result = await kubectl("kwhen", "eval", "1 > 2", "--exit-status");
  expect(result).toEqual({ status: 3, stdout: "false\n", stderr: "" });
});

test("all help says `kubectl kwhen`", async () => {
  const commands = (await listCommands()).filter((name) => name !== "help");
  for (const words of [[], ...commands.map((name) => [name])]) {
    const { stdout } = await kubectl("kwhen", ...words, "--help");
    expect(stdout).toContain(["Usage: kubectl kwhen", ...words].join(" "));
    expect(stdout).not.toMatch(new RegExp(`(?<!kubectl )kwhen (?:${commands.join("|")})\\b|kubectl kubectl`));
  }
});

test.each([
  [[], "Usage: kubectl kwhen [options]"],
  [["repl", "-"], "`kubectl kwhen repl <(kubectl get pods -o json)`"],
])("so does the usage error of %j", async (args, text) => {
  expect(await kubectl("kwhen", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
});

test.each([
  [["ana"], /^analyze\t.+\n:4\n$/],
  [["eval", "-o", "j"], /^json\n:4\n$/],
  [["analyze", "--expl"], /^--explain\t.+\n:4\n$/],
  [["analyze", "--from", ""], /^:0\n$/],
])("kubectl completes %j", async (words, candidates) => {
  expect((await kubectl("__complete", "kwhen", ...words)).stdout).toMatch(candidates);
});
