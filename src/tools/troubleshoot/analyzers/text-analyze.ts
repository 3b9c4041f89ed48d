import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { pathMatcher } from "../../../sources/glob.js";
import { bundlePath } from "../bundle-path.js";
import { LOST_LOG } from "../collectors/logs.js";
import { defineAnalyzer, type AnalyzerDeclaration } from "../declaration.js";
import { F } from "../fields.js";
import type { Lookups } from "../lookups.js";
import type { Subject } from "../subjects.js";
import {
  INVALID_ANALYZER,
  PATTERN_FIELDS,
  patternRules,
  PATTERNS_IN_TROUBLESHOOT,
  patternSubject,
} from "./patterns.js";

/** An exec collector's output is two folders down, under the pod's namespace and name. */
function globsFor(collectorName: string, fileName: string, scope: "cluster" | "host"): string[] {
  const written = bundlePath(collectorName, fileName);
  const isExecOutput = /-(?:stdout\.txt|stderr\.txt|errors\.json)$/.test(fileName) && !/[*?[]/.test(written);
  if (!isExecOutput) return [written];
  return [bundlePath(collectorName, "*/*", fileName), ...(scope === "host" ? [written] : [])];
}

/** Troubleshoot saves `<container>-errors.json` in place of a log that it could not read. */
function unreadLogs(glob: string, documents: Lookups): string[] {
  if (documents.sourceType === "cluster" || !glob.endsWith(".log")) return [];
  // What `collect` wrote knows no other globs than those that were asked, and fails the log itself.
  const found = attempt(() => documents.optional(() => documents.glob(glob.replace(/\.log$/, "-errors.json"))));
  return found instanceof KwhenError ? [] : found.map((path) => path.replace(/-errors\.json$/, ".log"));
}

export const textAnalyze = (scope: "cluster" | "host"): AnalyzerDeclaration =>
  defineAnalyzer({
    kind: "textAnalyze",
    scope,
    doc: "Searches files with a pattern, and gives a result for each file. If no file matches, the result is a warning. A plain name that ends in `-stdout.txt`, `-stderr.txt` or `-errors.json` is looked for where an `exec` collector saves it.",
    example: `checkName: Errors in the log
fileName: logs/*.log
regex: ERROR
outcomes:
  - fail: {when: "true", message: The log has errors}
  - pass: {when: "false", message: The log is clean}`,
    fields: {
      fileName: F.text("A glob, in the collector's folder. It has `*`, `?` and `[a-z]`, none of which crosses a `/`."),
      excludeFiles: F.list(F.text("Globs of files to leave out.")),
      ignoreIfNoFiles: F.boolean("Give no warning when no file matches."),
      ...PATTERN_FIELDS,
    },
    title: ({ collectorName }) => (scope === "host" ? "Regular Expression" : collectorName),
    reads: ({ collectorName, fileName }) => globsFor(collectorName, fileName, scope),
    warnsIfMissing: true,
    rules: patternRules,
    rulesDependOn: ["regex", "regexGroups"],
    trapIn({ collectorName, fileName, regex, regexGroups }) {
      if (!regex && !regexGroups) {
        const message = 'without a pattern, each file fails with "Invalid analyzer"';
        return { at: [], message, hint: "add `regex` or `regexGroups`" };
      }
      if (bundlePath(collectorName, fileName) !== "*") return undefined;
      return {
        at: ["fileName"],
        message: "`*` does not cross a `/`, so only the files at the top of the bundle are searched, and no logs",
        hint: "name the folders, as in `cluster-resources/pods/logs/*/*/*.log`",
      };
    },
    inTroubleshoot: PATTERNS_IN_TROUBLESHOOT,
    *subjects(settings, context) {
      const { collectorName, fileName, excludeFiles, ignoreIfNoFiles } = settings;
      if (settings.regex && settings.regexGroups) {
        throw new KwhenError("spec", "one list of outcomes cannot judge both `regex` and `regexGroups`", {
          hint: "give each an analyzer of its own",
        });
      }
      const { documents } = context;
      const find = (name: string): string[] =>
        globsFor(collectorName, name, scope).flatMap((glob) => documents.optional(() => documents.glob(glob)));
      const found = find(fileName);
      const excluded = new Set(excludeFiles.flatMap(find));
      const paths = found.filter((path) => !excluded.has(path));
      const about = context.savedPath;
      if (paths.length === 0)
        return { status: ignoreIfNoFiles ? "unmatched" : "warn", message: "No matching files", about };
      if (!settings.regex && !settings.regexGroups) return INVALID_ANALYZER;
      const isExcluded = (path: string): boolean =>
        excludeFiles.some((name) => pathMatcher(bundlePath(collectorName, name).split("/"))(path.split("/")));
      for (const log of unreadLogs(about, documents))
        if (!found.includes(log) && !isExcluded(log)) documents.noteMissing(log);
      const subjectsIn = (path: string): Subject[] => {
        const file = attempt(() => context.file(path));
        if (!(file instanceof KwhenError)) {
          if (LOST_LOG.test(file.text) && !path.endsWith("-previous.log")) documents.noteMissing(path);
          return [{ ...patternSubject(settings, file.text, context.budget()), about: path }];
        }
        if (file.code !== "collection-failed") throw file;
        // A log that could not be read must not hide what the others show.
        documents.noteMissing(file);
        return [];
      };
      yield { readings: paths.map((path) => ({ path, subjects: () => subjectsIn(path) })) };
    },
  });
