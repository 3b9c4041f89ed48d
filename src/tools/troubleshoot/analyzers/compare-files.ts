// `jsonCompare` and `yamlCompare`: a value in a collected file against an expected one.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { dataKey, sameData } from "../../../base/values/identity.js";
import { parseJson, parseYaml } from "../../../base/yaml/parse.js";
import { parseGoBoolean } from "../../../dialects/go/numbers.js";
import { withFloat64s } from "../../../dialects/template/index.js";
import { T } from "../../../eval/types.js";
import { bundlePath } from "../bundle-path.js";
import { defineAnalyzer, type AnalyzerDeclaration } from "../declaration.js";
import { F, needed } from "../fields.js";
import { readKubectlPath } from "../kubectl-path.js";
import type { Rules } from "../outcome-rules.js";
import type { WrittenOutcome } from "../outcome.js";
import { booleanOutcomes } from "../shorthands/families.js";
import { valueAtPath } from "../value-path.js";
import { INVALID_ANALYZER } from "./patterns.js";

export const EQUALITY_RULES: Rules = {
  names: {
    equal: T.documented(T.boolean, "Whether the value is the expected one."),
    expected: T.documented(T.any, "The expected value."),
  },
  subject: T.documented(T.any, "The value that was found."),
  evidence: [".", "expected"],
  otherwise: () => INVALID_ANALYZER,
  ...booleanOutcomes("equal"),
};

const sorted = (list: unknown[]): string[] => list.map((item) => dataKey(item)).sort();

interface Format {
  readonly name: "JSON" | "YAML";
  readonly title: string;
  parse(source: Source, limits?: Limits): unknown;
  same(found: unknown, expected: unknown): boolean;
}

function compareFile({ name, title, parse, same }: Format, scope: "cluster" | "host"): AnalyzerDeclaration {
  const isJson = name === "JSON";
  const jsonPath = F.parsed("JSONPath", "Used without `path`: kubectl's syntax, braces included.", readKubectlPath);
  const valueDoc = `The expected value, as ${name} text. Without it, the conditions test \`.\` by themselves.`;
  const fields = {
    fileName: F.text("The file, in the collector's folder."),
    path: F.text("The value to compare, such as `a.[0].b`. Without it, the whole document."),
    value: F.parsed(name, valueDoc, (source, limits) => ({ value: parse(source, limits) })),
  };
  return defineAnalyzer({
    kind: `${name.toLowerCase()}Compare`,
    scope,
    doc: `Compares a value in a ${name} file with an expected one.${isJson ? " The order of a list does not count at the top of the value, but does deeper down." : ""}`,
    example: `fileName: config/app.${name.toLowerCase()}
path: server.port
value: "8080"
outcomes:
  - fail: {when: "false", message: The port was changed}
  - pass: {when: "true", message: The port is the default}`,
    fields: (isJson ? { ...fields, jsonPath } : fields) as typeof fields & { jsonPath: typeof jsonPath },
    title: ({ collectorName }) => collectorName || title,
    reads: ({ collectorName, fileName }) => [bundlePath(collectorName, fileName)],
    rules({ value, outcomes }) {
      const isLanguage = ({ when }: WrittenOutcome): boolean =>
        when !== "" && parseGoBoolean(when.trim()) === undefined;
      const judgesValue = !value && outcomes.some(isLanguage);
      return { ...(judgesValue ? { subject: EQUALITY_RULES.subject } : EQUALITY_RULES), template: T.any };
    },
    rulesDependOn: ["value"],
    inTroubleshoot: {
      differsAt: ({ node }) =>
        /\?\(.*[<>=] *\d+ *\)/.test(node.get("jsonPath").spelling.slice(0, 1000)) && {
          at: ["jsonPath"],
          message: "cannot compare with an integer in a filter",
        },
    },
    subjects({ path, jsonPath, value: given }, context) {
      const document = parse(context.file(context.savedPath), context.run.limits);
      const value = !path && jsonPath ? jsonPath(document, context.budget()) : valueAtPath(document, path);
      if (value === undefined) {
        const hint = "an index is a part of its own, as in `a.[0].b`";
        throw new KwhenError("bad-path", `${context.savedPath} has no ${quote(path)}`, { hint });
      }
      // Empty text is YAML for null, but is not JSON.
      if (isJson && context.check.rules?.implied) needed(given, "value");
      const expected = given?.value ?? null;
      // To Go, every number in JSON is a float64.
      const data = (): unknown => (isJson ? withFloat64s(document) : document);
      return { facts: { value, names: { equal: same(value, expected), expected } }, data };
    },
  });
}

const sameUnordered = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? sameData(sorted(a), sorted(b)) : sameData(a, b);

export const jsonCompare = (scope: "cluster" | "host"): AnalyzerDeclaration =>
  compareFile({ name: "JSON", title: "Json Compare", parse: parseJson, same: sameUnordered }, scope);

export const yamlCompare = compareFile({ name: "YAML", title: "", parse: parseYaml, same: sameData }, "cluster");
