// What the engine reports, for every analyzer, of data that was not collected.
import { KwhenError } from "../../base/diagnostics/error.js";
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

function describeFiles(paths: readonly string[], { collector, scope }: AnalyzerDeclaration): string {
  const [was, it] = paths.length > 1 ? ["were", "them"] : ["was", "it"];
  const saver = collector ? `; the \`${collector}\`${scope === "host" ? " host" : ""} collector saves ${it}` : "";
  return `${listSome(paths, 3)} ${was} not collected${saver}`;
}

/** Why it is no fault that the analyzer found nothing. */
function excuseFor({ analyzer: { product }, settings }: Check, context: Context): string | undefined {
  if (context.documents.hasFound) return undefined;
  if (settings.ignoreIfNoFiles === true) return "nothing was collected for it, and `ignoreIfNoFiles` is true";
  return product && context.lacks(product) ? `${product.name} is not installed` : undefined;
}

export function reportMissing(missing: readonly Missing[], check: Check, context: Context): Report[] {
  const excuse = excuseFor(check, context);
  if (excuse) return [unmatched(excuse)];
  const paths = missing.filter((one) => typeof one === "string");
  const gaps = missing.filter((one) => one instanceof KwhenError);
  return [
    ...(paths.length > 0 ? [describeFiles(paths, check.analyzer)] : []),
    ...gaps.map(({ message, hint }) => (hint ? `${message}; ${hint}` : message)),
  ].map(unchecked);
}
