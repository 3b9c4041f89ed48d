// Keeps what a file's templates made from a password out of an analyzer's results. That is an item of KOTS's that has the
// type, or a value that has a credential's name or form.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { AnalysisResult, ResultExplanation } from "../result.js";
import type { Hide } from "./given-secrets.js";
import { failureAt, hasMarks, isFromPassword, wordsOf, type Word } from "./partly-rendered.js";

/** Nothing is worked out from the text under these keys, unless it is a template. */
const PASSED_ON = ["checkName", "message", "uri", "exclude", "strict", "docString"];

const WITHHELD = `${HIDDEN} (this analyzer was given a password, which the text may show)`;

export const TO_SEE_REASON = "to see the reason, write a made-up password in the place of the template that gives it";

const secretWordsOf = (node: YamlNode): Word[] =>
  hasMarks(node.source) ? wordsOf(node).filter(({ span }) => isFromPassword(span)) : [];

const isPassedOn = ({ node, isKey, text }: Word): boolean =>
  !isKey && PASSED_ON.includes(String(node.key)) && !text.includes("{{");

/** Whether an analyzer or a collector does more with a password than show it. One that cannot run does nothing. */
export const worksWithPassword = (node: YamlNode): boolean =>
  !secretWordsOf(node).every(isPassedOn) && !wordsOf(node).some(({ span }) => failureAt(span));

/** The stretches that come from a password, as they are once YAML has been read. */
function secretsIn({ node, isKey, text }: Word): string[] {
  if (isKey) return [text];
  const source = node.asSource();
  const marks = source.text.split("").map((_, at) => (isFromPassword(source.origin!(at, at + 1)) ? "x" : " "));
  return Array.from(marks.join("").matchAll(/x+/g), ({ index, 0: run }) =>
    source.text.slice(index, index + run.length),
  );
}

function hiding(words: readonly Word[]): (text: string) => string {
  const secrets = words.flatMap(secretsIn).flatMap((secret) => secret.trim() || []);
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  // What has been hidden is not searched again, or a short secret would be found in the mark.
  return (text) =>
    longestFirst.reduce((rests, secret) => rests.flatMap((rest) => rest.split(secret)), [text]).join(HIDDEN);
}

/** A text with a mark for each password that is written in `node`. */
export const withoutPasswordsOf = (node: YamlNode, text: string): string => hiding(secretWordsOf(node))(text);

function withoutValues({ outcomes }: ResultExplanation): ResultExplanation {
  return { origins: [], parts: [], outcomes: outcomes.map((one) => ({ ...one, rendered: undefined, parts: [] })) };
}

/** Where an analyzer works with a password, anything that it worded itself may be made from that, in any way. */
function withoutWrittenPasswords(item: YamlNode, results: readonly AnalysisResult[]): readonly AnalysisResult[] {
  const secret = secretWordsOf(item);
  if (secret.length === 0) return results;
  const [words, hide] = [wordsOf(item), hiding(secret)];
  const isWorkedWith = worksWithPassword(item);
  return results.map((result) => {
    const { status, title, uri, subject, involvedObject, error, explanation } = result;
    const isWritten = words.some(({ text }) => text === result.message);
    const isWithheld = isWorkedWith && !isWritten && status !== "excluded";
    const message = isWithheld ? WITHHELD : hide(result.message);
    return {
      ...result,
      title: hide(title),
      message,
      ...(uri && { uri: hide(uri) }),
      ...(subject && { subject: isWorkedWith ? HIDDEN : subject }),
      ...(involvedObject && isWorkedWith && { involvedObject: { kind: involvedObject.kind } }),
      ...(error &&
        message !== result.message && {
          error: new KwhenError(error.code, message, { span: error.span, hint: TO_SEE_REASON }),
        }),
      ...(explanation && isWorkedWith && { explanation: withoutValues(explanation) }),
    };
  });
}

function withoutSecretVariables(result: AnalysisResult, hide: Hide): AnalysisResult {
  const { title, message, uri, subject, involvedObject: object, error } = result;
  const { name, namespace } = object ?? {};
  return {
    ...result,
    title: hide(title),
    message: hide(message),
    ...(uri && { uri: hide(uri) }),
    ...(subject && { subject: hide(subject) }),
    ...(object && { involvedObject: { ...object, namespace: namespace && hide(namespace), name: name && hide(name) } }),
    ...(error && { error: hideInError(error, hide) }),
  };
}

export function hideInError(error: KwhenError, hide: Hide | undefined): KwhenError {
  const { code, span } = error;
  const [message, hint] = [error.message, error.hint].map((text) => text && (hide?.(text) ?? text));
  return message === error.message && hint === error.hint ? error : new KwhenError(code, message!, { span, hint });
}

/** An item's results as they may be shown. `hide` is for the secrets among the variables, if there are any. */
export function hidePasswords(
  item: YamlNode,
  results: readonly AnalysisResult[],
  hide: Hide | undefined,
): readonly AnalysisResult[] {
  const shown = withoutWrittenPasswords(item, results);
  return hide ? shown.map((result) => withoutSecretVariables(result, hide)) : shown;
}
