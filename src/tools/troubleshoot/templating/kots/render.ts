// Renders a document as KOTS does, and beside it with a mark for each secret.
import { attempt, KwhenError } from "../../../../base/diagnostics/error.js";
import type { Source } from "../../../../base/diagnostics/source.js";
import { withoutSecretText } from "../../../../base/secrets/secret-places.js";
import { partlyRendered } from "../partly-rendered.js";
import { withSecretsMarked } from "../secret-segments.js";
import { Installation, type InstallationInputs } from "./installation.js";
import { PASSES } from "./passes.js";

export function kotsRenderer(inputs: InstallationInputs): (document: Source) => Source {
  const [real, masked] = [new Installation(inputs, false), new Installation(inputs, true)];
  return (document) => {
    let [source, maskedSource] = [document, document];
    for (const delimiters of PASSES) {
      const segments = attempt(() => real.renderPass({ source, delimiters }));
      if (segments instanceof KwhenError) throw withoutSecretText(segments);
      const attempted = attempt(() => masked.renderPass({ source: maskedSource, delimiters }));
      const maskedSegments = attempted instanceof KwhenError ? [] : attempted;
      source = withSecretsMarked({ source, segments }, { source: maskedSource, segments: maskedSegments });
      maskedSource = partlyRendered(maskedSource, maskedSegments);
    }
    return source;
  };
}
