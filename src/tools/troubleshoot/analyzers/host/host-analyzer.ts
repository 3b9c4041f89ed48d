// What host analyzers share: one file from the host itself, or else one from each node.
import { lazy } from "../../../../base/values/memo.js";
import type { Fields } from "../../../../rules/fields.js";
import { bundlePath } from "../../bundle-path.js";
import { Collected } from "../../collected.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, type AnalyzerDeclaration } from "../../declaration.js";
import type { SettingsOf } from "../../fields.js";
import type { Outcome } from "../../outcome.js";
import {
  streamOf,
  type Facts,
  type Report,
  type SubjectOrReport,
  type SubjectStream,
  type Subjects,
} from "../../subjects.js";

const ROOT = "host-collectors";
const NODE_LIST = `${ROOT}/system/node_list.json`;

export const NO_RESULTS: Report = { status: "warn", message: "no results" };

/** One host's file. It is read only when asked for, so a broken one does not matter to an outcome without `when`. */
interface HostFile {
  json(): Collected;
  /** Its whole text as one value, without the white space around it. */
  bare(): Collected;
}

interface HostDeclaration<Own extends Fields> extends Omit<AnalyzerDeclaration<Own>, "scope" | "subjects" | "reads"> {
  /** Under `host-collectors/`. `{x}` stands for `collectorName`, or for `x` if there is none. */
  readonly file: string;
  /** Nodes' files are not looked for, and a missing file is an error. */
  readonly isLocalOnly?: boolean;
  /** For the usual case of one subject a file; otherwise give `subjectsIn`. */
  facts?(saved: Collected, settings: SettingsOf<Own>): Facts;
  subjectsIn?(file: HostFile, settings: SettingsOf<Own>): Subjects;
  /** Gives the only result if the file is missing on any host, or undefined to leave that to the usual rules. */
  whenMissing?(outcomes: readonly Outcome[]): SubjectOrReport | undefined;
}

/** Where a file is on the host itself, or for one node in each of the two layouts that collectors write. */
function placesOf(file: string, collectorName: string, node?: string): string[] {
  const [folder = "", name = ""] = file
    .split("/")
    .map((part) => part.replace(/\{(\w+)\}/, (_, usual: string) => collectorName || usual));
  return node === undefined
    ? [bundlePath(ROOT, folder, name)]
    : [bundlePath(ROOT, folder, node, name), bundlePath(ROOT, node, folder, name)];
}

export function hostAnalyzer<Own extends Fields = Record<never, never>>(
  declaration: HostDeclaration<Own>,
): AnalyzerDeclaration {
  const { file, isLocalOnly, facts, subjectsIn, whenMissing } = declaration;
  function* subjectsOfHost(path: string, settings: SettingsOf<Own>, context: Context): SubjectStream {
    const bare = (): Collected => new Collected(context.file(path).text.trim(), path);
    const host = { json: lazy(() => context.saved(path)), bare };
    return yield* streamOf(subjectsIn?.(host, settings) ?? { facts: () => facts!(host.json(), settings) });
  }
  return defineAnalyzer<Own>({
    ...declaration,
    scope: "host",
    collector: declaration.kind,
    warnsIfMissing: whenMissing !== undefined,
    reads: ({ collectorName }) => [
      ...placesOf(file, collectorName),
      ...(isLocalOnly ? [] : [NODE_LIST, ...placesOf(file, collectorName, "*")]),
    ],
    *subjects(settings, context) {
      const local = context.savedPath;
      const firstOf = (choices: string[]): string | undefined =>
        context.documents.optional(() => choices.find((path) => context.fileIfThere(path)));
      if (firstOf([local]) || (isLocalOnly && context.file(local))) {
        return yield* subjectsOfHost(local, settings, context);
      }
      const nodes = firstOf([NODE_LIST]) ? context.saved(NODE_LIST).texts("nodes") : [];
      const places = nodes.map((node) => placesOf(file, settings.collectorName, node));
      const paths = places.map(firstOf);
      const missing = nodes.length === 0 ? local : places[paths.indexOf(undefined)]?.[0];
      if (missing) context.documents.noteMissing(missing);
      const answer = missing && whenMissing?.(context.check.outcomes);
      if (answer) return answer;
      for (const [index, node] of nodes.entries()) {
        const path = paths[index] ?? places[index]![0]!;
        context.file(path, `the collector did not run on node ${node}; collect the bundle again`);
        const title = `${context.check.title} - Node ${node}`;
        for (const subject of subjectsOfHost(path, settings, context)) yield { ...subject, title };
      }
    },
  });
}
