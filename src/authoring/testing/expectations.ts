// Compares what a test wants with what its rules gave.
import { KwhenError, throwFirstError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../base/diagnostics/limits.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { counted, shorten } from "../../base/diagnostics/wording.js";
import { dig, digText, isContainer, isMap, own, type DataMap } from "../../base/values/data.js";
import { sameData } from "../../base/values/identity.js";
import { writeJson } from "../../base/values/json.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { record, unread } from "../../rules/fields.js";
import { Reader } from "../../rules/reader.js";
import type { ExpressionSite } from "../../rules/sites.js";
import { splitPath } from "../../sources/store.js";
import { mismatch, type Mismatch, type ToolRun } from "./result.js";
import type { RuleTest } from "./test-file.js";

const show = (value: unknown): string => (value === undefined ? "nothing" : shorten(writeJson(value), 300));

/** Where `got` is not as wanted, each as `path: got`. A map need only have the keys that are given. */
function differences(wanted: YamlNode, got: unknown, path: string): string[] {
  const { value } = wanted;
  if (isMap(value) && isMap(got) && wanted.fields().length > 0) {
    return wanted.fields().flatMap((field) => differences(field, own(got, String(field.key)), `${path}.${field.key}`));
  }
  if (Array.isArray(value) && Array.isArray(got) && value.length === got.length) {
    return wanted.items().flatMap((item, index) => differences(item, got[index], `${path}[${index}]`));
  }
  return sameData(value, got ?? null) ? [] : [`${path} is ${show(got)}, not ${show(value)}`];
}

/**
 * `error` is true, false, or a part of the message. Other texts go by their spelling, so `version: 1.30` needs no
 * quotes.
 */
function fieldDifferences(wanted: YamlNode, result: DataMap): string[] {
  const key = String(wanted.key);
  const got = own(result, key);
  if (key === "error") {
    const message = digText(got, "message");
    const fits =
      typeof wanted.value === "boolean" ? wanted.value === (message !== undefined) : message?.includes(wanted.spelling);
    return fits ? [] : [message === undefined ? "there is no error" : `the error is ${show(message)}`];
  }
  if (typeof got !== "string" || isContainer(wanted.value)) return differences(wanted, got, key);
  return got === wanted.spelling ? [] : [`${key} is ${show(got)}, not ${show(wanted.spelling)}`];
}

/** The keys that say which result is meant, rather than what it is. */
const NAMING_KEYS = ["title", "subject", "target", "cluster", "proxy"];

const nameOf = (result: DataMap): string => NAMING_KEYS.flatMap((key) => digText(result, key) || []).join(", ");

const wrongFields = (expectation: YamlNode, result: DataMap): YamlNode[] =>
  expectation.fields().filter((field) => fieldDifferences(field, result).length > 0);

function unmet(expectation: YamlNode, results: readonly DataMap[]): Mismatch[] {
  const scored = results.map((result) => {
    const wrong = wrongFields(expectation, result);
    const distance = wrong.reduce((sum, { key }) => sum + (NAMING_KEYS.includes(String(key)) ? 100 : 1), 0);
    return { result, wrong, distance };
  });
  const [nearest] = scored.sort((a, b) => a.distance - b.distance);
  if (nearest?.distance === 0) return [];
  const wanted = `wanted ${show(expectation.value)}`;
  if (!nearest) return [mismatch(expectation.span, `${wanted}\ngot no results`)];
  const found = nearest.wrong.flatMap((field) => fieldDifferences(field, nearest.result)).join("; ");
  const which = results.length > 1 ? `${counted(results.length, "result")}; in the nearest` : "1 result; in it";
  const name = nameOf(nearest.result);
  return [mismatch(expectation.span, `${wanted}\ngot ${which}${name && ` (${name})`}, ${found}`, nearest.result)];
}

/** An error must be asked for in so many words: `{title: X}` alone does not excuse one. */
function unexpectedErrors(test: RuleTest, results: readonly DataMap[]): Mismatch[] {
  const excuses = test.expect.filter((one) => one.get("status").value === "error" || one.get("error").value);
  return results.flatMap((result) => {
    if (!result.error || excuses.some((one) => wrongFields(one, result).length === 0)) return [];
    const which = nameOf(result) && ` (${nameOf(result)})`;
    return mismatch(test.node.span, `an error was not expected${which}: ${dig(result, "error", "message")}`, result);
  });
}

function broken({ node, program }: ExpressionSite, output: DataMap): Mismatch[] {
  const { value, error, parts } = program.explain(output);
  if (value === true) return [];
  const problem = error instanceof KwhenError ? `cannot be evaluated: ${error.message}` : "does not hold";
  return [{ ...mismatch(node!.span, `\`${node!.spelling.trim()}\` ${problem}`), parts }];
}

/** A slip in a path leaves the real file in place, and the test would then prove nothing. */
function unreadFiles(test: RuleTest, runs: readonly ToolRun[]): Mismatch[] {
  const wanted = runs.flatMap(({ filesWanted = [] }) => filesWanted);
  return test.node
    .get("files")
    .fields()
    .flatMap(({ key, keySpan }) => {
      const path = splitPath(String(key))?.join("/") ?? "";
      if (runs.some(({ filesRead }) => filesRead?.has(path))) return [];
      const hint = didYouMean(path, wanted)?.text ?? "correct its path, or take it out of `files`";
      return mismatch(keySpan, `no rule read ${key}: ${hint}`);
    });
}

export function findMismatches(test: RuleTest, runs: readonly ToolRun[]): Mismatch[] {
  const reader = new Reader({ limits: DEFAULT_LIMITS });
  const result = record(unread(...runs.flatMap((run) => run.keys)));
  for (const expectation of test.expect) result.read(expectation, reader);
  throwFirstError(reader.problems);
  const results = runs.flatMap((run) => run.results);
  const output = Object.assign({}, ...runs.map((run) => run.output));
  const wrongVerdicts = runs.flatMap(({ mismatches = [] }) => mismatches);
  return [
    ...(wrongVerdicts.length > 0 ? wrongVerdicts : test.expect.flatMap((expectation) => unmet(expectation, results))),
    ...runs.flatMap((run) => (run.mismatches ? [] : unexpectedErrors(test, run.results))),
    ...unreadFiles(test, runs),
    ...test.assert.flatMap((assertion) => broken(assertion, output)),
  ];
}
