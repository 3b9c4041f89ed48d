// A library's `analyzers`. Each becomes a declaration like those of the built-in ones.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { suggest } from "../../base/diagnostics/suggest.js";
import { quote, withArticle } from "../../base/diagnostics/wording.js";
import { Budget } from "../../base/values/budget.js";
import { isContainer } from "../../base/values/data.js";
import { Literal, plain } from "../../base/values/literal.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parameterNamed } from "../../eval/named-types.js";
import { T, type LateType } from "../../eval/types.js";
import {
  anyNode,
  declaredBy,
  listOf,
  namedList,
  record,
  refined,
  refuseOthers,
  required,
  text,
  unread,
  type Field,
} from "../../rules/fields.js";
import { definitions, lateType, NAME, TYPE_NAME, type Library } from "../../rules/library.js";
import type { Reader, ReadSettings } from "../../rules/reader.js";
import { judgedFields, judgedRules, judgedSubjects, requireOne } from "./analyzers/any/judged-value.js";
import { withSites } from "./condition.js";
import type { Context } from "./context.js";
import { defineAnalyzer, type AnalyzerDeclaration } from "./declaration.js";
import { COMMON_FIELDS } from "./fields.js";
import { OUTCOMES } from "./outcome.js";

/** These are read from how they are spelled, so that `1.30` is not 1.3, and `5m` is five minutes. */
const SPELLED_TYPES = ["version", "duration", "number"];

const describeSetting = (type: string): string => (type === "text" ? type : withArticle(type));

function readSetting(type: string, node: YamlNode, reader: Reader): unknown {
  if (reader.masks.touches(node)) return null;
  const isScalar = !isContainer(node.value);
  const literal = isScalar && SPELLED_TYPES.includes(type) ? new Literal(node.spelling) : undefined;
  const given = literal?.value === undefined ? (isScalar && type === "text" ? node.spelling : node.value) : literal;
  const parameter = parameterNamed(type);
  const value = attempt(() =>
    parameter.convert(parameter.keepsSpelling ? given : plain(given), new Budget(reader.settings.limits)),
  );
  return value instanceof KwhenError ? reader.wrongType(node, describeSetting(type), hintOfType(type)) : value;
}

const EXAMPLES = new Map(
  Object.entries({
    number: "3` or `8Gi",
    version: "1.29` or `v1.29.3",
    duration: "90s` or `7d",
    time: "2024-03-01T12:00:00Z",
    boolean: "true",
  }),
);

const hintOfType = (type: string): string | undefined =>
  EXAMPLES.has(type) ? `write it like \`${EXAMPLES.get(type)}\`` : undefined;

interface Setting {
  readonly type: LateType;
  readonly field: Field;
}

const SETTING = refined(
  record({
    name: NAME,
    type: required(TYPE_NAME, "say what it takes, such as `type: text`"),
    doc: text,
    default: anyNode,
  }),
  ({ name, type = "any", doc, default: written }, node, reader): Setting => {
    if (Object.hasOwn(COMMON_FIELDS, name)) {
      reader.report(
        "duplicate-name",
        `every analyzer has a setting called \`${name}\``,
        node.get("name").span,
        "rename it",
      );
    }
    const fallback = written.value == null ? null : readSetting(type, written, reader);
    const read = (given: YamlNode, specReader: Reader): unknown => {
      if (given.value != null) return readSetting(type, given, specReader);
      if (written.value === undefined)
        specReader.requires(given, doc ? `add it: ${doc}` : `add it, as ${describeSetting(type)}`);
      return fallback;
    };
    const declared = lateType(type);
    return {
      type: written.value === null ? (kinds) => T.optional(declared(kinds)) : declared,
      field: { label: type, doc, read },
    };
  },
);

/** Of what an analyzer `needs`. No kind has a `/` in its name. */
const isPath = (need: string): boolean => need.includes("/");

const NEED = refined(required(text), (need, { span }, reader) => {
  const near = !isPath(need) && reader.settings.kinds?.nearKind(need);
  // It may be a custom kind, whose CRD is not at hand.
  if (near)
    reader.tolerate("unknown-name", `no kind called ${quote(need)} is known`, span, suggest(need, near), "warning");
  return need;
});

function isMissing(need: string, { documents }: Context): boolean {
  if (!isPath(need)) return documents.collection(need).gap !== undefined;
  // A glob does not find what manifests have in place of a bundle's file, such as the server's version.
  return !documents.optional(() => documents.file(need)) && documents.glob(need).length === 0;
}

function analyzerField(builtIn: readonly AnalyzerDeclaration[]): Field<AnalyzerDeclaration> {
  return declaredBy((definition, reader) => {
    const settings = [...namedList(SETTING, "name", "setting").read(definition.get("settings"), reader)];
    const names = Object.fromEntries(settings.map(([name, { type }]) => [name, type]));
    const fields = {
      name: NAME,
      doc: text,
      title: text,
      needs: listOf(NEED),
      ...unread("settings"),
      ...judgedFields(names),
      outcomes: OUTCOMES,
    };
    return refined(record(fields), ({ name, doc, title, needs, outcomes, ...judged }, node): AnalyzerDeclaration => {
      if (builtIn.some(({ kind }) => kind === name)) {
        reader.report("duplicate-name", `\`${name}\` is a built-in analyzer`, node.get("name").span, "rename it");
      }
      if (!reader.masks.touches(node)) reader.attempt(node.get("name").span, () => requireOne(judged, name));
      const rules = judgedRules(judged, names);
      const [files, kinds] = [needs.filter(isPath), needs.filter((need) => !isPath(need))];
      return defineAnalyzer({
        kind: name,
        scope: "any",
        doc,
        title: title || name,
        fields: Object.fromEntries(settings.map(([key, { field }]) => [key, field])),
        otherSettings: refuseOthers,
        rules,
        definition: {
          node,
          outcomes: withSites(outcomes, rules, reader),
          sites: [judged.value, judged.each, judged.subject].flatMap((site) => site ?? []),
        },
        reads: () => files,
        kinds: () => kinds.map((kind) => ({ kind })),
        subjects(given, context) {
          // The engine reports what was asked for and is missing.
          if (needs.filter((need) => isMissing(need, context)).length > 0) return [];
          return judgedSubjects(judged, context, Object.fromEntries(settings.map(([key]) => [key, given[key]])));
        },
      });
    });
  });
}

export const libraryAnalyzers = (builtIn: readonly AnalyzerDeclaration[]): Field<AnalyzerDeclaration[]> =>
  definitions("analyzers", "analyzer", analyzerField(builtIn));

export function analyzersIn(library: unknown): readonly AnalyzerDeclaration[] {
  const analyzers = (library as Library | undefined)?.analyzers;
  return Array.isArray(analyzers) ? analyzers : [];
}

/** Those of all the libraries of a run. */
export const analyzersOf = ({ shared }: ReadSettings): AnalyzerDeclaration[] =>
  shared?.().flatMap(({ partialValue }) => analyzersIn(partialValue)) ?? [];
