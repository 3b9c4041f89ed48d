import { KwhenError } from "../../../../base/diagnostics/error.js";
import { quote } from "../../../../base/diagnostics/wording.js";
import { digText } from "../../../../base/values/data.js";
import { parseImage } from "../../../../base/values/image.js";
import { parseRange } from "../../../../base/values/range.js";
import { parseVersion, type Version } from "../../../../base/values/version.js";
import type { Batch } from "../../../../eval/documents.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { report, type Report, type SubjectStream } from "../../subjects.js";

interface Phased {
  readonly name: string;
  readonly phase: string;
}

/** Judges all the objects of one of Velero's kinds. */
type Test = (all: readonly Phased[], noun: string) => Report[];

const pluralOf = (noun: string): string => `${noun.toLowerCase().replace(/y$/, "ie")}s`;
const kindOf = (noun: string): string => `${pluralOf(noun).replaceAll(" ", "")}.velero.io`;

/** For what there must be one of, in a good phase. */
function atLeastOne(good: string): Test {
  return (all, noun) => {
    const [title, plural] = [`At least 1 ${noun} configured`, pluralOf(noun)];
    if (all.length === 0) return [report("fail", title, `No ${plural} configured`)];
    const warnings = all
      .filter(({ phase }) => phase !== good)
      .map(({ name, phase }) => report("warn", `${noun} ${name}`, `${noun} [${name}] is in phase ${phase}`));
    const summary =
      warnings.length < all.length
        ? report("pass", title, `Found ${all.length} ${plural} configured and ${all.length - warnings.length} ${good}`)
        : report("warn", title, `Found ${all.length} configured ${plural}, but none are ${good.toLowerCase()}`);
    return [...warnings, summary];
  };
}

/** For what may not be in certain phases. Only backups are counted even when some have failed. */
function noneIn(failed: readonly string[], prefix = "Velero "): Test {
  return (all, noun) => {
    const failures = all
      .filter(({ phase }) => failed.includes(phase))
      .map(({ name, phase }) => report("fail", `${noun} ${name}`, `${noun} ${name} phase is ${phase}`));
    if (all.length === 0 || (failures.length > 0 && noun !== "Backup")) return failures;
    return [...failures, report("pass", `${prefix}${noun}s`, `Found ${all.length} ${pluralOf(noun)}`)];
  };
}

const nonePending: Test = (all, noun) => {
  const { length } = all.filter(({ phase }) => phase === "InProgress");
  return length > 0 ? [report("warn", `${noun}s summary`, `Found ${length} ${pluralOf(noun)} in progress`)] : [];
};

const FAILED = ["Failed", "PartiallyFailed", "FailedValidation"];
const [BACKUP_REPOSITORY, RESTIC_REPOSITORY] = ["Backup Repository", "Restic Repository"];

/** In the order of their results, which come after the repositories and the logs. */
const TESTS: Readonly<Record<string, Test>> = {
  Backup: noneIn(FAILED),
  "Backup Storage Location": atLeastOne("Available"),
  "Delete Backup Request": nonePending,
  "Pod Volume Backup": noneIn(["Failed"], ""),
  "Pod Volume Restore": noneIn(["Failed"], ""),
  Restore: noneIn(FAILED),
  Schedule: noneIn(["FailedValidation"]),
  "Volume Snapshot Location": noneIn(["Unavailable"]),
};

function veleroVersion(context: Context): Version {
  const image = context
    .objects("Deployment", "velero")
    .flatMap((one) => context.typed(one).list("spec", "template", "spec", "containers"))
    .find((container) => container.text("name") === "velero")
    ?.text("image");
  const tag = parseImage(image ?? "")?.tag;
  const version = tag?.startsWith("v") && parseVersion(tag);
  if (version) return version;
  const reason = image ? `${quote(image)} has no version as its tag` : "no Deployment in its namespace runs it";
  throw new KwhenError("bad-data", `cannot tell Velero's version: ${reason}`, {
    hint: "exclude this analyzer where Velero is not installed",
  });
}

/** As in Troubleshoot, a kind without a file has no objects, and the YAML-only files of old bundles are not read. */
function phasesOf(noun: string, context: Context): Phased[] {
  const isRead = ({ origin }: Batch): boolean => context.documents.sourceType !== "bundle" || !origin.endsWith(".yaml");
  const batches = context.documents.optional(() => context.batches(kindOf(noun)));
  for (const { origin } of batches.filter((batch) => !isRead(batch))) {
    context.documents.noteMissing(origin.replace(/yaml$/, "json"));
  }
  return context.read(batches.filter(isRead)).map((object) => ({
    name: digText(object, "metadata", "name") ?? "",
    phase: digText(object, "status", "phase") ?? "",
  }));
}

const LOG_KINDS = ["node-agent*", "velero*"];
const logGlob = (kind: string): string => `velero/logs/${kind}/*.log`;

function* logReports(kind: string, context: Context): SubjectStream {
  const paths = context.documents.optional(() => context.documents.glob(logGlob(kind)));
  const signsIn = (path: string): Report[] => {
    const { text } = context.file(path);
    const sign = /permission denied/.test(text)
      ? "'permission denied'"
      : /error|panic|fatal/.test(text) && "error|panic|fatal";
    return sign ? [report("warn", `Velero logs for pod [${path}]`, `Found ${sign} in ${kind} pod log file(s)`)] : [];
  };
  yield { readings: paths.map((path) => ({ path, subjects: () => signsIn(path) })) };
  if (paths.length > 0) {
    yield report("pass", `Velero Logs analysis for kind [${kind}]`, `Found ${paths.length} log files`);
  }
}

export const velero = defineAnalyzer({
  kind: "velero",
  scope: "cluster",
  doc: "Goes through Velero's repositories, logs, backups, locations, restores and schedules. The last result is a warning if any of them failed.",
  example: "{}",
  title: "Velero",
  kinds: () => [
    ...kindIn("Deployment", "velero"),
    ...[BACKUP_REPOSITORY, RESTIC_REPOSITORY, ...Object.keys(TESTS)].flatMap((noun) => kindIn(kindOf(noun))),
  ],
  reads: () => LOG_KINDS.map(logGlob),
  collector: "logs",
  inTroubleshoot: {},
  *subjects(_, context) {
    // Before 1.10 they are Restic repositories. With none at all, the failure keeps Troubleshoot's wording.
    const isOld = parseRange("< 1.10").includes(veleroVersion(context));
    const repository = isOld && phasesOf(RESTIC_REPOSITORY, context).length > 0 ? RESTIC_REPOSITORY : BACKUP_REPOSITORY;
    const ofRepositories = atLeastOne("Ready")(phasesOf(repository, context), repository);
    yield* ofRepositories;
    for (const kind of LOG_KINDS) yield* logReports(kind, context);
    const ofOthers = Object.entries(TESTS).flatMap(([noun, test]) => test(phasesOf(noun, context), noun));
    yield* ofOthers;
    yield [...ofRepositories, ...ofOthers].some(({ status }) => status === "fail")
      ? report("warn", "Velero Status", "Velero setup is not entirely healthy")
      : report("pass", "Velero Status", "Velero setup is healthy");
  },
});
