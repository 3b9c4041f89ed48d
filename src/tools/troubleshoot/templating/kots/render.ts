// Renders a document as KOTS does, and finds what in it is made from a secret: all that changes with a mark in its place.
import { attempt, KwhenError } from "../../../../base/diagnostics/error.js";
import { fileSpan, type Source } from "../../../../base/diagnostics/source.js";
import { withoutSecretText } from "../../../../base/secrets/secret-places.js";
import type { RenderedSegment } from "../../../../dialects/template/rendering.js";
import { partlyRendered, type MarkedSegment } from "../partly-rendered.js";
import { TO_SEE_REASON } from "../passwords.js";
import { Installation, type InstallationInputs } from "./installation.js";
import { PASSES } from "./passes.js";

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

export function kotsRenderer(inputs: InstallationInputs): (document: Source) => Source {
  const [real, masked] = [new Installation(inputs, false), new Installation(inputs, true)];
  return (document) => {
    let [source, maskedSource] = [document, document];
    for (const delimiters of PASSES) {
      const segments = attempt(() => real.renderPass({ source, delimiters }));
      if (segments instanceof KwhenError) throw withoutSecretText(segments);
      const attempted = attempt(() => masked.renderPass({ source: maskedSource, delimiters }));
      const maskedSegments = attempted instanceof KwhenError ? [] : attempted;
      const same = new Set(maskedSegments.map((segment) => keyOf(maskedSource, segment)));
      const marked = segments.map((segment) => (same.has(keyOf(source, segment)) ? segment : asSecret(segment)));
      [source, maskedSource] = [partlyRendered(source, marked), partlyRendered(maskedSource, maskedSegments)];
    }
    return source;
  };
}
