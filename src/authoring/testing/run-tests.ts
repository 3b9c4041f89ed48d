import { KwhenError } from "../../base/diagnostics/error.js";
import type { LimitOptions } from "../../base/diagnostics/limits.js";
import { locate, type Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { compareText } from "../../base/values/data.js";
import type { LibraryOptions } from "../../rules/load.js";
import { findMismatches } from "./expectations.js";
import { Inputs } from "./inputs.js";
import type { Coverage, FilePosition, Goal, TestResult, TestRun } from "./result.js";
import { readTests } from "./test-file.js";
import { runTools } from "./tool-runs.js";

export interface TestOptions extends LimitOptions, LibraryOptions {
  /** Run only the tests whose name holds this text, in any case. */
  readonly filter?: string | undefined;
}

const keyOf = ({ file, line, column }: FilePosition): string => `${line}:${column}:${file}`;

function coverageOf(goals: ReadonlyMap<string, Goal>, reached: ReadonlySet<string>): Coverage {
  const missed = [...goals.values()].filter((goal) => !reached.has(keyOf(goal)));
  missed.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
  const total = goals.size;
  const percent = total === 0 ? 100 : Math.floor((1000 * (total - missed.length)) / total) / 10;
  return { total, reached: total - missed.length, percent, missed };
}

/** Runs files of RuleTests. The paths in each start from the folder in its `name`. */
export async function runTests(files: readonly Source[], options: TestOptions = {}): Promise<TestRun> {
  const { filter = "" } = options;
  const inputs = new Inputs(options);
  const all = files.flatMap((file) => readTests(file, inputs));
  const selected = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  if (selected.length === 0) {
    const [message, hint] =
      all.length > 0
        ? [`no test has ${quote(filter)} in its name`, "run without the filter to see the names"]
        : ["there is no test to run", "write one in a file whose name ends in `.test.yaml`"];
    throw new KwhenError("nothing-to-check", message, { hint });
  }

  const tests: TestResult[] = [];
  const goals = new Map<string, Goal>();
  const reached = new Set<string>();
  for (const test of selected) {
    const runs = await runTools(test, inputs);
    for (const goal of runs.flatMap((run) => run.goals)) goals.set(keyOf(goal), goal);
    for (const place of runs.flatMap((run) => run.reached)) reached.add(keyOf(place));
    const mismatches = findMismatches(test, runs);
    const { file, line } = locate(test.node.span);
    const passed = mismatches.length === 0;
    const message = mismatches.map((one) => one.message).join("\n");
    const evidence = passed ? undefined : Object.assign({}, ...runs.map((run) => run.evidence));
    tests.push({ file, line, name: test.name, passed, message, mismatches, evidence });
  }
  return { tests, coverage: coverageOf(goals, reached) };
}
