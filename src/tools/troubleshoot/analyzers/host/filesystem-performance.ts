import { Duration } from "../../../../base/values/duration.js";
import { lazy } from "../../../../base/values/memo.js";
import { capitalize } from "../../../../base/values/text.js";
import { T } from "../../../../eval/types.js";
import type { Collected } from "../../collected.js";
import { goRecord } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import type { Outcome } from "../../outcome.js";
import { comparison, DURATION } from "../../shorthands/families.js";
import type { Subject } from "../../subjects.js";
import { hostAnalyzer } from "./host-analyzer.js";

const PERCENTILES = [1, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99, 99.5, 99.9, 99.95, 99.99];

/** Each with its name in conditions, its label in `.String`, and where fio has it. */
const STATISTICS = [
  { name: "min", label: "Min", keys: ["min"] },
  { name: "max", label: "Max", keys: ["max"] },
  { name: "average", label: "Avg", keys: ["mean"] },
  ...PERCENTILES.map((share) => ({
    name: `p${String(share).replace(".", "")}`,
    label: `p${share}`,
    keys: ["percentile", share.toFixed(6)],
  })),
];

function latencies(saved: Collected): Duration[] {
  const job = saved.list("jobs").find((one) => one.text("jobname") === "fsperf");
  if (!job) throw saved.get("jobs").damaged("has no job called fsperf");
  // Where fio has timed no sync, it writes zeros and no percentiles.
  const timed = job.get("sync", "lat_ns");
  timed.required("percentile");
  return STATISTICS.map(({ keys }) => new Duration(BigInt(Math.trunc(timed.number(...keys)))));
}

function whenMissing([first]: readonly Outcome[]): Subject | undefined {
  if (!first || !/^\s*fileNotCollected\b/.test(first.when)) return undefined;
  return { facts: { names: { fileNotCollected: true } }, outcomes: [first], data: () => undefined };
}

export const filesystemPerformance = hostAnalyzer({
  kind: "filesystemPerformance",
  doc: "Judges the latency of writes that fio measured. `fileNotCollected` answers for a missing file only in the first outcome.",
  example: `outcomes:
  - warn: {when: fileNotCollected, message: The disk was not measured}
  - pass: {when: p99 < 10ms, message: "Writes take {{ .P99 }}"}
  - fail: {message: "Writes are slow: {{ .String }}"}`,
  title: "Filesystem Performance",
  file: "filesystemPerformance/{filesystemPerformance}.json",
  rules: {
    names: {
      ...Object.fromEntries(
        STATISTICS.map(({ name }) => [name, T.documented(T.duration, "A statistic of the latency.")]),
      ),
      fileNotCollected: T.documented(T.boolean, "The file is missing, on this host or on any node."),
    },
    shorthand: comparison({ subjects: STATISTICS.map(({ name }) => name), operand: DURATION, ignoresCase: true }),
    template: T.map({ ...Object.fromEntries(STATISTICS.map(({ name }) => [capitalize(name), T.any])), String: T.text }),
    keepsBrokenTemplates: true,
    lint: { absence: { name: "fileNotCollected", isFirstOnly: true } },
  },
  inTroubleshoot: { ...readsOnly("p99 < 10ms", "WORD OP WORD"), words: ["fileNotCollected"] },
  whenMissing,
  subjectsIn({ json }) {
    const values = latencies(json());
    const by = (rename: (name: string) => string): Record<string, Duration> =>
      Object.fromEntries(STATISTICS.map(({ name }, index) => [rename(name), values[index]!]));
    const table = lazy(() => STATISTICS.map(({ label }, index) => `\n${label.padStart(6)}: ${values[index]}`).join(""));
    return {
      facts: { names: { ...by(String), fileNotCollected: false } },
      data: () => goRecord("FSPerfResults", by(capitalize), table),
    };
  },
});
