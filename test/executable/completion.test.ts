// In each real shell. zsh's `zpty` is the terminal on which Tab is pressed in bash and zsh.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installed } from "../cluster/support/programs.js";
import { folderWith } from "../support/cli.js";
import { folderWithLinks, run } from "./support.js";

const ZSH = path.join(installed(["zsh=5.9"], "zsh"), "zsh");
const FISH = path.join(installed(["fish=4.6.0"], "fish"), "fish");

/** What is typed, and what Tab adds. */
const CASES = [
  ["ana", "lyze"],
  ["analyze --expl", "ain"],
  ["analyze -o ju", "nit"],
  ["analyze --output=ju", "nit"],
  ["analyze --limit ste", "ps="],
  ["analyze pre", "flight.yaml"],
  ["analyze preflight.yaml --from saved/b", "undle.tgz"],
  ["analyze --from=saved/b", "undle.tgz"],
  ["analyze --var a=1 --expl", "ain"],
  ["eval '1 + 1' pre", "flight.yaml"],
  ["analyze --context pre", ""],
  ["completion f", "ish"],
];

function surroundings(name) {
  const cwd = folderWith({ "preflight.yaml": "", "saved/bundle.tgz": "", "functions/.keep": "" });
  const PATH = [folderWithLinks(name), process.env.PATH].join(path.delimiter);
  return { cwd, env: { PATH, HOME: folderWith(), TERM: "vt100" } };
}

const TYPIST = `zmodload zsh/zpty
zpty shell "$1"
shift
for line; do
  zpty -w shell "$line"'; echo DONE$((1 + 1))'
  zpty -r shell output '*DONE2*'
done`;

test.each([
  ["bash", "kwhen", "bash --norc", 'eval "$(kwhen completion bash)"'],
  ["bash", "kubectl-kwhen", "bash --norc", "source <(kubectl-kwhen completion bash)"],
  ["zsh", "kwhen", `${ZSH} -f`, "autoload compinit; compinit -u; source <(kwhen completion zsh)"],
  [
    "zsh, from fpath,",
    "kwhen",
    `${ZSH} -f`,
    "kwhen completion zsh > functions/_kwhen; fpath+=$PWD/functions; autoload compinit; compinit -u",
  ],
])("%s completes %s", async (_, name, shell, setup) => {
  const options = surroundings(name);
  // Ctrl-A and Ctrl-E go to the line's start and end, so that it is written down and not run.
  const lines = CASES.map(([typed]) => `${name} ${typed}\t\x01echo \x05 >> lines`);
  await run(ZSH, ["-fc", TYPIST, "typist", shell, setup, ...lines], options);
  const expected = CASES.map(([typed, added]) => `${name} ${typed.replaceAll("'", "")}${added}\n`);
  expect(fs.readFileSync(path.join(options.cwd, "lines"), "utf8")).toBe(expected.join(""));
});

test.each(CASES)("fish completes `%s`", async (typed, added) => {
  const script = "kwhen completion fish | source; complete --do-complete $argv[1]";
  const { stdout, stderr } = await run(FISH, ["--no-config", "-c", script, `kwhen ${typed}`], surroundings("kwhen"));
  expect(stdout.replaceAll(/\t.*/g, "") + stderr).toBe(added && `${typed.split(" ").at(-1)}${added}\n`);
});
