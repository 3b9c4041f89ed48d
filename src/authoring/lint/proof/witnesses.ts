// A finite set of values that stands for all that a subject can be: its literals, and one in every gap between them.
import { quote } from "../../../base/diagnostics/wording.js";
import type { Literal } from "../../../base/values/literal.js";
import { Version } from "../../../base/values/version.js";
import { durationWitnesses, numberWitnesses } from "./numbers.js";
import { versionWitnesses } from "./versions.js";
import { witness, type SubjectUse, type Witness } from "./witness.js";

const asRare = (one: Witness): Witness => ({ ...one, standing: "rare" });

type Reading = "number" | "version" | "duration";

const READINGS: readonly Reading[] = ["number", "version", "duration"];

const isWord = (literal: Literal): boolean => literal.isQuoted && READINGS.every((kind) => literal[kind] === undefined);

function wordWitnesses({ literals, ranges, facts }: SubjectUse): Witness[] {
  const declared = facts.type.words;
  const written = [...new Set(literals.filter(({ isQuoted }) => isQuoted).map(({ spelling }) => spelling))];
  // One word is not all that can be, or nobody would test for it. Two may be: `True` and `False`.
  const isOnlyWord = written.length === 1 && ranges.length === 0 && literals.every(({ isQuoted }) => isQuoted);
  const other = `other than ${written.join()}`;
  return [
    ...(declared ?? []).map((word) => witness(word, true, () => quote(word))),
    ...written.map((word) => witness(word, !declared, () => quote(word))),
    declared
      ? { value: other, phrase: () => "", standing: "undeclared" }
      : witness(other, isOnlyWord, () => `not ${quote(written[0] ?? "")}`),
  ];
}

/**
 * Text, or a value of unknown kind, is read as whatever it is compared with. If that differs from test to test, one
 * text may be a number here and a version there, and no witness of one kind stands for it.
 */
function openWitnesses(subject: SubjectUse): Witness[] | undefined {
  const { literals, ranges, facts } = subject;
  const measured = literals.filter((literal) => !isWord(literal));
  const numerals = measured.filter(({ isQuoted }) => !isQuoted);
  const isMeasured = numerals.length + ranges.length > 0;
  const reading = READINGS.find(
    (kind) => numerals.every((literal) => literal[kind] !== undefined) && (kind === "version" || ranges.length === 0),
  );
  if (isMeasured && (!reading || numerals.length < measured.length)) return undefined;
  // "1.5" is above 1 as a number, but not as a version. And "25%" is a number only against a percentage.
  if (
    reading === "version" &&
    numerals.some(({ number, version }) => number !== undefined && version!.numbers.length === 1)
  ) {
    return undefined;
  }
  const percentages = numerals.filter(({ spelling }) => spelling.endsWith("%"));
  if (percentages.length > 0 && percentages.length < numerals.length) return undefined;

  const byReading = { number: numberWitnesses, version: versionWitnesses, duration: durationWitnesses };
  const isPossible = isMeasured || facts.type.kind === "any";
  return [
    ...(isPossible ? READINGS : []).flatMap((kind) =>
      isMeasured && kind === reading ? byReading[kind](subject) : byReading[kind](subject).map(asRare),
    ),
    ...wordWitnesses(subject),
    ...(facts.type.kind === "any" ? booleanWitnesses(subject) : []),
  ];
}

function booleanWitnesses({ facts, isTestedAsBoolean }: SubjectUse): Witness[] {
  return [false, true].map((value) => witness(value, isTestedAsBoolean && !(facts.member && value)));
}

function valueWitnesses(subject: SubjectUse): Witness[] | undefined {
  switch (subject.facts.type.kind) {
    case "boolean":
      return booleanWitnesses(subject);
    case "number":
      return numberWitnesses(subject);
    case "duration":
      return durationWitnesses(subject);
    case "version": {
      const labels = ["latest", ...subject.literals.filter(({ version }) => !version).map(({ spelling }) => spelling)];
      return [...versionWitnesses(subject), ...labels.map((label) => witness(new Version(label, []), false))];
    }
    case "list":
      return [witness([], true, () => "there")];
    case "map":
      return [witness({}, true, () => "there")];
    case "text":
    case "any":
      return openWitnesses(subject);
    default:
      return undefined;
  }
}

/** The best examples come first. */
export function witnessesOf(subject: SubjectUse): Witness[] | undefined {
  const { type, mayBeNull, path, isOpaque } = subject.facts;
  const values = valueWitnesses(subject);
  // Which fields of a document can be missing, only its reader knows.
  const standing = type.optional && path?.[0] !== "." ? "absent" : "rare";
  const all = values && mayBeNull ? [...values, { value: null, phrase: () => "is absent", standing } as const] : values;
  return isOpaque ? all?.map(asRare) : all;
}
