import { KwhenError } from "../../base/diagnostics/error.js";
import type { LimitOptions } from "../../base/diagnostics/limits.js";
import { locate, type Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import type { DataMap } from "../../base/values/data.js";
import { compareText } from "../../base/values/text.js";
import type { LibraryOptions } from "../../rules/load.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import { findMismatches } from "./expectations.js";
import { Inputs, type FileSystem } from "./inputs.js";
import type { Coverage, FilePosition, Goal, TestResult, TestRun } from "./result.js";
import { readTests } from "./test-file.js";
import { runTools } from "./tool-runs.js";

export interface TestOptions extends LimitOptions, LibraryOptions, PlaceholderOptions {
  /** Names for the specs' conditions. As with `placeholders`, a test's own `vars` win. */
  readonly variables?: DataMap | undefined;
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

export async function runTestsIn(system: FileSystem, files: readonly Source[], options: TestOptions): Promise<TestRun> {
  const { filter = "" } = options;
  const inputs = new Inputs(system, options);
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
    const vars = { ...options.variables, ...test.vars };
    const placeholders = { ...options.placeholders, ...test.placeholders };
    const runs = await runTools({ ...test, vars, placeholders }, inputs);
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
