// The two ways to judge text, which `textAnalyze` and `clusterResource` share.
import { Budget } from "../../../base/values/budget.js";
import { T } from "../../../eval/types.js";
import { F, type SettingsOf } from "../fields.js";
import { readsOnly, type InTroubleshoot } from "../in-troubleshoot.js";
import type { Advice } from "../lint-notes.js";
import type { Rules } from "../outcome-rules.js";
import { worstMatch } from "../selection.js";
import { booleanOutcomes, EQUALITY, equalsText, INTEGER, OPERATOR } from "../shorthands/families.js";
import { integer } from "../shorthands/integers.js";
import { either, shorthand } from "../shorthands/shorthand.js";
import type { Report, Subject } from "../subjects.js";

export const INVALID_ANALYZER: Report = { status: "fail", message: "Invalid analyzer" };

export const PATTERN_FIELDS = {
  regex: F.pattern("The outcomes test whether it matches anywhere."),
  regexGroups: F.pattern(
    "The outcomes compare the named groups of its first match. Without a match, every shorthand is false.",
  ),
};

type Patterns = SettingsOf<typeof PATTERN_FIELDS>;

const REGEX_RULES: Rules = {
  names: { matched: T.documented(T.boolean, "Whether `regex` matches.") },
  subject: T.documented(T.text, "The text that is searched."),
  select: worstMatch,
  ...booleanOutcomes("matched"),
};

const GROUP_FUNCTIONS = [integer];

// The group is a path and not a name, because one that the pattern lacks is false and no error.
const groupComparison = either(
  shorthand(
    "Name OP n",
    String.raw`(?<group>\w+)\s*(?<operator>${OPERATOR})\s*(?<value>${INTEGER.pattern})`,
    ({ group, operator, value }, make) => {
      const number = make.call("integer", make.path(make.current(), group!));
      return make.and(make.exists(number), make.compare(number, operator!, make.numeral(value!)));
    },
  ),
  shorthand(
    "Name ==|!= text",
    String.raw`(?<group>\w+)\s*(?<operator>${EQUALITY})\s*(?<value>[^\s=]\S*)`,
    ({ group, operator, value }, make) => equalsText(make.path(make.current(), group!), operator!, value!, make),
  ),
);

/** For an analyzer in which a bare `true` looks like a test, but is only the language's constant. */
export function bareTruth(hint: string): (when: string) => Advice | undefined {
  const message = "here this is a constant, which tests nothing";
  return (when) => (/^\s*(?:true|false)\s*$/.test(when) ? { message, hint } : undefined);
}

export function patternRules({ regex, regexGroups }: Patterns): Rules | undefined {
  if (regex || !regexGroups) return regex && REGEX_RULES;
  const group = T.documented(T.optional(T.text), "A named group of the first match; null if nothing matches.");
  const names = Object.fromEntries([...regexGroups.groupNames.keys()].map((name) => [name, group]));
  const lint = {
    allNullWhen: regexGroups.test("", new Budget()) ? undefined : "the pattern matches nothing",
    // Whether the pattern can fail to match, or a group can be other than digits, only its author knows.
    typical: Object.keys(names).flatMap((name) => [`.['${name}'] != null`, `integer(.['${name}']) != null`]),
    trapIn: bareTruth("use `regex` to test for a match"),
  };
  const groups = T.map(names);
  return { names, subject: groups, shorthand: groupComparison, functions: GROUP_FUNCTIONS, template: groups, lint };
}

export const PATTERNS_IN_TROUBLESHOOT: InTroubleshoot = {
  ...readsOnly("Minor < 19", String.raw`\w+`, "WORD OP WORD", String.raw`WORD !==? [+-]?\d+`),
  differsIn: (outcome) =>
    /!==? [+-]?\d+$/.test(outcome.when)
      ? "never finds a group `!=` a number"
      : /= (["']).+\1$/.test(outcome.when) && "takes the quotes for part of the text",
};

/** `others` are names of the analyzer's own. */
export function patternSubject({ regex, regexGroups }: Patterns, text: string, budget: Budget, others = {}): Subject {
  if (regex) return { facts: { value: text, names: { ...others, matched: regex.test(text, budget) } } };
  const found = regexGroups!.match(text, budget);
  const value = Object.fromEntries(
    found ? [...regexGroups!.groupNames].map(([name, at]) => [name, found[at] ?? ""]) : [],
  );
  return { facts: { value, names: { ...others, ...value } }, data: () => value };
}
