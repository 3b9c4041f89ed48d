import { attempt, KwhenError } from "../../../../base/diagnostics/error.js";
import { parseRange } from "../../../../base/values/range.js";
import { nextNumbers } from "../../../../base/values/version.js";
import { SERVER_VERSION_FILE } from "../../../../eval/documents.js";
import { readVersion } from "../../../../eval/kinds.js";
import { T } from "../../../../eval/types.js";
import type { Node } from "../../../../parser/ast.js";
import { defineAnalyzer } from "../../declaration.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { padVersion } from "../../shorthands/families.js";
import { NodeMaker, type Piece } from "../../shorthands/nodes.js";
import { matcher, pieceOf, splitPiece, trimmed, type Shorthand } from "../../shorthands/shorthand.js";

const matchTerm = matcher(
  String.raw`(?<operator>[<>]=?|==?|!=?)?\s*(?<version>\d+\.\d+\.\d+(?:[-+][\w.+-]+)?|\d+(?:\.\d+)?(?:\.x)+)`,
);

/** To Troubleshoot a series starts at its first release, where the language takes in the pre-releases before that. */
function lowerTerm(term: Piece): Node | undefined {
  const { operator, version } = matchTerm(term) ?? {};
  if (!version || /-v?\d+\.\d/.test(version.text)) return undefined;
  const make = new NodeMaker(term.span);
  const against = (sign: string, spelling: string): Node =>
    make.compare(make.name("version"), sign, make.numeral(version, spelling));
  const sign = operator?.text.replace(/^!$/, "!=") ?? "==";
  if (!version.text.endsWith(".x")) return against(sign, version.text);

  const numbers = version.text.replaceAll(".x", "").split(".").map(Number);
  const [first, next] = [padVersion(numbers.join(".")), padVersion(nextNumbers(numbers).join("."))];
  if (sign === "<" || sign === ">=") return against(sign, first);
  if (sign === ">" || sign === "<=") return against(sign === ">" ? ">=" : "<", next);
  const inSeries = make.and(against(">=", first), against("<", next));
  return sign === "!=" ? make.not(inSeries) : inSeries;
}

/** The ranges that Troubleshoot itself takes: three-part versions and `x`, a space for "and", and `||`. */
function lowerStrictRange(whole: Piece): Node | undefined {
  const alternatives = splitPiece(whole, "||").map(({ text, span }) =>
    Array.from(text.matchAll(/[<>=!]*\s*[^\s<>=!]+|\S+/g), ({ 0: term, index }) => {
      const start = span.start + index;
      return lowerTerm(pieceOf(span.source, start + term.length - term.trimStart().length, start + term.length));
    }),
  );
  if (alternatives.some((terms) => terms.length === 0 || terms.includes(undefined))) return undefined;
  const make = new NodeMaker(whole.span);
  return make.or(...alternatives.map((terms) => make.and(...(terms as Node[]))));
}

/** Any other range, such as `^1.27` or `1.26 - 1.30`, means what it does in the language. */
const versionRange: Shorthand = {
  forms: [">= 1.26.0 < 1.30.0", "1.28.x || 1.29.x", "1.26 - 1.30"],
  hasLogic: true,
  lower(source) {
    const { text, span } = trimmed(source);
    if (attempt(() => parseRange(text)) instanceof KwhenError) return undefined;
    const subject = new NodeMaker(span).name("version");
    return lowerStrictRange({ text, span }) ?? { type: "range", subject, range: text, rangeSpan: span, span };
  },
};

/** What Troubleshoot's library takes as one comparison. */
const FULL_TERM = String.raw`(?:[<>]=?|==?|!=?)? *(?:\d+\.\d+\.\d+(?:[-+][\w.+-]+)?|\d+(?:\.\d+|\.x)?\.x)`;

export const clusterVersion = defineAnalyzer({
  kind: "clusterVersion",
  scope: "cluster",
  doc: "Judges the version of Kubernetes. A vendor's suffix, such as `-gke.1200`, is ignored unless the condition spells one.",
  example: `outcomes:
  - fail: {when: "< 1.27.0", message: Kubernetes 1.27 or later is required}
  - pass: {message: The version is supported}`,
  title: "Required Kubernetes Version",
  reads: () => [SERVER_VERSION_FILE],
  rules: {
    names: { version: T.documented(T.version, "The API server's version.") },
    subject: "version",
    shorthand: versionRange,
  },
  inTroubleshoot: {
    ...readsOnly(">= 1.26.0 < 1.30.0", String.raw`${FULL_TERM}(?: +(?:\|\| +)?(?! )${FULL_TERM})*`),
    differsIn: ({ when }) =>
      /!=? *[\d.]+x/.test(when)
        ? "never finds a version `!=` a series"
        : when.includes(".x.x") && "reads `1.x.x` as 1.0.x",
  },
  subjects(_, context) {
    const written = context.saved().get("string");
    const version = readVersion(written.text());
    if (!version) throw written.damaged("is not a version");
    return { facts: { names: { version } } };
  },
});
