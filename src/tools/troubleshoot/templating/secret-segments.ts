// Finds what a template made from a secret, in whatever way: all that changes when it is rendered with a mark in its place.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { fileSpan, type Source } from "../../../base/diagnostics/source.js";
import { withoutSecrets } from "../../../base/secrets/preview.js";
import type { DataMap } from "../../../base/values/data.js";
import { compileTemplate, type Template } from "../../../dialects/template/index.js";
import type { RenderedSegment } from "../../../dialects/template/rendering.js";
import type { TemplateSite } from "../../../rules/sites.js";
import { maskSecrets, previewerOf } from "./given-secrets.js";
import { partlyRendered, type MarkedSegment } from "./partly-rendered.js";
import { TO_SEE_REASON } from "./passwords.js";

/** A template, and what it wrote. */
interface Rendered {
  readonly source: Source;
  readonly segments: readonly RenderedSegment[];
}

/** One action, such as an `include`, may write many analyzers, of which one line has a secret. */
function byLine(segment: RenderedSegment): RenderedSegment[] {
  if (segment.isCopy || segment.failure) return [segment];
  return segment.text.split(/(?<=\n)/).map((text) => ({ ...segment, text }));
}

function keyOf(source: Source, { start, end, text, failure }: RenderedSegment): string {
  return JSON.stringify([fileSpan({ source, start, end }).start, text, failure?.message, failure?.hint]);
}

/** For one that comes out otherwise without the secrets. A test of a password gives none of it away. */
function asSecret(segment: RenderedSegment): MarkedSegment {
  const { failure, isCopy, text } = segment;
  if (!failure) return { ...segment, isSecret: !isCopy && text !== "true" && text !== "false" };
  const message = "this template fails where it uses a password";
  return { ...segment, failure: new KwhenError(failure.code, message, { span: failure.span, hint: TO_SEE_REASON }) };
}

/** The real output, which knows where it differs from the masked one. */
export function withSecretsMarked(real: Rendered, masked: Rendered): Source {
  const same = new Set(masked.segments.flatMap(byLine).map((line) => keyOf(masked.source, line)));
  const lines = real.segments.flatMap(byLine);
  const marked = lines.map((line) => (same.has(keyOf(real.source, line)) ? line : asSecret(line)));
  return partlyRendered(real.source, marked);
}

/** Renders a whole file with `--values` and `--set`, of which `dataOf` makes what the template sees. */
export function renderWithValues(site: TemplateSite, values: DataMap, dataOf: (values: DataMap) => unknown): Source {
  const { masked, secrets } = maskSecrets(values);
  if (secrets.length === 0) return site.template.renderSource(dataOf(values));
  const { source, environment } = site;
  const dialect = environment.dialect!;
  const render = (template: Template, given: DataMap): RenderedSegment[] =>
    template.renderSegments(dataOf(given)).map((one) => ({ ...one, text: dialect.finish(one.text).toWellFormed() }));
  const segments = attempt(() => render(site.template, values));
  if (segments instanceof KwhenError) throw withoutSecrets(segments, () => previewerOf(secrets));
  // An action may refuse the mark, as a test of a password's length does. The others must still be compared.
  const partial = { standIn: "", earlierFailure: () => undefined };
  const lenient = compileTemplate(source, { ...environment, dialect: { ...dialect, partial } });
  const others = attempt(() => render(lenient, masked));
  return withSecretsMarked({ source, segments }, { source, segments: others instanceof KwhenError ? [] : others });
}
