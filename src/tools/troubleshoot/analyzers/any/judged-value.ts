// What the `expression` analyzer and a library's analyzers share: expressions give what the outcomes judge.
import { KwhenError } from "../../../../base/diagnostics/error.js";
import { wholeSpan } from "../../../../base/diagnostics/source.js";
import { worded } from "../../../../base/diagnostics/wording.js";
import { objectLabel, withoutSecrets } from "../../../../base/secrets/preview.js";
import { lazy } from "../../../../base/values/memo.js";
import type { Variables } from "../../../../eval/frame.js";
import { describe } from "../../../../eval/kinds.js";
import { elementOf, mapOfTypes, T, type LateType, type Type } from "../../../../eval/types.js";
import { union } from "../../../../eval/union.js";
import { refined, spelledText, type Field, type ValuesOf } from "../../../../rules/fields.js";
import { expression, withSettings } from "../../../../rules/site-fields.js";
import type { ExpressionSite } from "../../../../rules/sites.js";
import type { Context } from "../../context.js";
import { F } from "../../fields.js";
import type { Rules } from "../../outcome-rules.js";
import { unmatched, type Subject, type Subjects } from "../../subjects.js";
import { evaluateText, textSite } from "../../text-site.js";

/** The types of the names that all its expressions may use. */
type Names = Readonly<Record<string, LateType>>;

type Given = Partial<Record<"value" | "each", ExpressionSite | undefined>>;

const subjectType = ({ value, each }: Given): Type =>
  value ? union([value.type]) : each ? elementOf(each.type) : T.any;

type JudgedFields = Record<"value" | "each" | "subject", Field<ExpressionSite | undefined>> & {
  passIfEmpty: Field<string>;
};

export function judgedFields(variables: Names = {}): JudgedFields {
  const subject = refined(spelledText, (_, node, reader) => {
    const beside = (key: string): ExpressionSite | undefined =>
      reader.sites
        .filter((site) => site.kind === "expression")
        .find((site) => site.node?.key === key && site.node.parent!.value === node.parent!.value);
    const typeOfElement = (): Type => subjectType({ value: beside("value"), each: beside("each") });
    return textSite(node, withSettings({ subject: typeOfElement, variables }, reader.settings), reader);
  });
  return {
    value: { ...expression({ variables }), doc: "Gives `.`." },
    each: { ...expression({ variables }), doc: "Gives a list. Each element in turn is `.`." },
    subject: { ...subject, label: "expression", doc: "Gives the name of each result, from `.`." },
    passIfEmpty: F.text("The message of a pass, for when `each` gives no element."),
  };
}

export type Judged = ValuesOf<JudgedFields>;

export function judgedRules(judged: Given, names: Names = {}): Rules {
  const subject = (): Type => subjectType(judged);
  return { subject, names, template: (kinds) => mapOfTypes({ ...names, Value: subject }, kinds) };
}

export function requireOne({ value, each }: Given, analyzer: string): ExpressionSite {
  const site = value ?? each;
  if (site && !(value && each)) return site;
  throw new KwhenError("spec", `\`${analyzer}\` needs either \`value\` or \`each\``, {
    hint: "give one of them, and not both",
  });
}

export function judgedSubjects(judged: Judged, context: Context, names?: Variables): Subjects {
  const site = requireOne(judged, "expression");
  const found = context.evaluate(site, names);
  const previewer = lazy(() => context.previewerFor(site, names));
  const variables = { ...context.run.variables, ...names };
  const subjectFor = (value: unknown): Subject => ({
    facts: { value, names },
    label: judged.subject && evaluateText(judged.subject, value, variables, context.run.documents, previewer),
    previewer,
  });
  if (judged.value) return subjectFor(found);
  if (found !== null && !Array.isArray(found)) {
    const message = worded`\`each\` must give a list, but gives ${describe(found)}`;
    const details = { span: wholeSpan(site.source), hint: "use `value` for a single value" };
    throw withoutSecrets(new KwhenError("type", message, details), previewer);
  }
  if (!found?.length) {
    return judged.passIfEmpty
      ? { status: "pass", message: judged.passIfEmpty }
      : unmatched("`each` gives an empty list");
  }
  return found.map((element, index) => ({
    ...subjectFor(element),
    about: objectLabel(element) ? element : `element ${index}`,
    isIndependent: true,
  }));
}
