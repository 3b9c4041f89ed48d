// Where a diagnostic may give the place, and not the text.
import { KwhenError, type Diagnostic } from "../diagnostics/error.js";
import { fileSpan, lastAtOrBelow, lineText, locate, placesOf, type Source, type Span } from "../diagnostics/source.js";
import { perObject } from "../values/memo.js";
import { findSecretData } from "./secret-manifest.js";
import { findSecrets } from "./secrets-in-text.js";
import { HIDDEN } from "./secrets.js";

/** Whether some text on its way to the file is known to have a secret there. */
export function pointsAtSecret(span: Span): boolean {
  return placesOf(span).some(({ source, start, end }) => source.holdsSecret?.(start, end));
}

/** A message may quote the text that it points at, in any way. One about broken YAML never does. */
export function withoutSecretText<Found extends Diagnostic>(found: Found): Found | KwhenError {
  const { code, span } = found;
  if (!span || code === "yaml" || !pointsAtSecret(span)) return found;
  return new KwhenError(code, `the template gives ${HIDDEN} here, which cannot be used`, {
    span: fileSpan(span),
    hint: "the reason is not shown, as it may quote a secret: try it with a made-up one that has the same signs",
  });
}

const DOCUMENT_START = /^---(?=\s)/gm;

/** For each document, where it starts and where a Secret's data may start in it. */
const documentsOf = perObject(({ text }: Source): { starts: number[]; dataStarts: number[] } => {
  const starts = [0, ...Array.from(text.matchAll(DOCUMENT_START), ({ index }) => index)];
  const dataStarts = starts.map((start, index) => {
    const key = findSecretData(text.slice(start, starts[index + 1]));
    return key < 0 ? Infinity : start + key;
  });
  return { starts, dataStarts };
});

function mayBeSecretData({ source, start, end }: Span): boolean {
  const { starts, dataStarts } = documentsOf(source);
  return dataStarts[lastAtOrBelow(starts, start)]! < end;
}

/** Whether the file's line is all one line of a scalar that is being read, as that of a spec in a Secret is. */
function isLineOfScalar(span: Span): boolean {
  const lines = placesOf(span.inner ?? span).map(({ source, start }) => {
    const text = source.text.slice(source.text.lastIndexOf("\n", start - 1) + 1).split("\n", 1)[0]!;
    return source.outerEdit && text.trim();
  });
  return lines.includes(lineText(fileSpan(span).source, locate(span).line).trim());
}

/** A chart's values, and a bundle's files of Secrets. */
const SECRET_FILE = /(?:^|[/\\._-])values(?:[._-][^/\\]*)?\.ya?ml$|(?:^|\/)(?:image-pull-)?secrets\/.*\.json$/;
/** What marks a secret may be this far before it, as the head of a private key is. */
const LEAD = 4000;
const TRAIL = 1000;

/** In a rule file, what follows `pass:` or `password:` is often a map or a template's action, and no secret itself. */
const KEY_BEFORE_BRACE = /(?<![\w.-])[\w.-]{1,100}(?=: ["']?(?:repl)?\{)/g;

function holdsMarkedSecret({ source, start, end }: Span): boolean {
  const offset = Math.max(0, start - LEAD);
  const text = source.text.slice(offset, end + TRAIL).replaceAll(KEY_BEFORE_BRACE, (key) => "_".repeat(key.length));
  return findSecrets(text).some(([from, to]) => offset + from < end && start < offset + to);
}

/** Whether `excerpt`, the part of the file's line around a span, may be printed. */
export function mayShow(excerpt: Span, span: Span): boolean {
  const { source, start, end } = excerpt;
  if (source.holdsSecret?.(start, end) || SECRET_FILE.test(source.name) || holdsMarkedSecret(excerpt)) return false;
  return !mayBeSecretData(excerpt) || isLineOfScalar(span);
}
