// What the engine reports, for every analyzer, of data that was not collected.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { listSome } from "../../base/diagnostics/wording.js";
import type { Check } from "./check.js";
import type { Context } from "./context.js";
import type { AnalyzerDeclaration } from "./declaration.js";
import type { Missing } from "./lookups.js";
import { unchecked, unmatched, type Report } from "./subjects.js";

/** For an analyzer that has run. If it asked for nothing, it is held to what it declares. */
export function findMissing({ analyzer, settings, reads }: Check, context: Context): Missing[] {
  const { documents } = context;
  if (!documents.hasFound && documents.missing.length === 0) {
    documents.optional(() => {
      for (const glob of reads) documents.glob(glob);
      for (const { kind, namespace } of analyzer.kinds?.(settings) ?? []) documents.collection(kind, namespace);
    });
  }
  return documents.missing;
}

const notCollected = (paths: readonly string[]): string =>
  `${listSome(paths, 3)} ${paths.length > 1 ? "were" : "was"} not collected`;

const saverOf = ({ collector, scope }: AnalyzerDeclaration): string =>
  `the \`${collector}\`${scope === "host" ? " host" : ""} collector`;

const notInstalled = ({ product }: AnalyzerDeclaration, context: Context): Report | undefined =>
  product && context.lacks(product) ? unmatched(`${product.name} is not installed`) : undefined;

function describeFiles(paths: readonly string[], analyzer: AnalyzerDeclaration): string {
  return (
    notCollected(paths) + (analyzer.collector ? `; ${saverOf(analyzer)} saves ${paths.length > 1 ? "them" : "it"}` : "")
  );
}

export function reportMissing(missing: readonly Missing[], { analyzer, settings }: Check, context: Context): Report[] {
  const paths = missing.filter((one) => typeof one === "string");
  const gaps = missing.filter((one) => one instanceof KwhenError);
  if (!context.documents.hasFound) {
    if (settings.ignoreIfNoFiles === true) {
      return [unmatched(`${gaps[0]?.message ?? notCollected(paths)}, and \`ignoreIfNoFiles\` is true`)];
    }
    const report = notInstalled(analyzer, context);
    if (report) return [report];
  }
  return [
    ...(paths.length > 0 ? [describeFiles(paths, analyzer)] : []),
    ...gaps.map(({ message, hint }) => (hint ? `${message}; ${hint}` : message)),
  ].map(unchecked);
}

/** For a file that kwhen does not collect from a live cluster. Nobody looked, so `ignoreIfNoFiles` does not count. */
export function reportUncollected({ code, message }: KwhenError, { analyzer }: Check, context: Context): Report {
  const isToBeNamed = analyzer.collector && code !== "needs-collector";
  // What shows the product may not be loaded yet. Then the analyzer is run again.
  const report = attempt(() => notInstalled(analyzer, context));
  if (report && !(report instanceof KwhenError)) return report;
  return unchecked(isToBeNamed ? `${message}; ${saverOf(analyzer)} saves it` : message);
}
