import { attempt } from "../../../base/diagnostics/error.js";
import type { LintedOutcome } from "../choice.js";
import type { LintRule } from "../rule.js";

/** Such a check looks for trouble, and is content to find none. */
const ASKS_FOR_ANY_MATCH = /!==?\s*(?:''|""|null)\s*$/;

export const passesWithoutMatch: LintRule = {
  code: "passes-without-match",
  severity: "warning",
  summary: "A `regexGroups` fallback that passes when the pattern matches nothing.",
  doc: "Then every comparison is false, so a file in another format passes. It is not reported where the outcomes only ask whether a group is other than empty.",
  bad: `- textAnalyze:
    fileName: pool.txt
    regexGroups: 'free: (?P<Free>\\d+)'
    outcomes:
      - fail: {when: Free < 10, message: The pool is nearly full}
      - pass: {message: The pool has room}`,
  good: `- textAnalyze:
    fileName: pool.txt
    regexGroups: 'free: (?P<Free>\\d+)'
    outcomes:
      - fail: {when: Free < 10, message: The pool is nearly full}
      - pass: {when: Free >= 10, message: The pool has room}`,
  checkAnalyzer({ rules, outcomes, isWhole }, report) {
    const situation = rules?.lint?.allNullWhen;
    if (!situation || !isWhole) return;
    const failsOnNulls = ({ condition }: LintedOutcome): boolean =>
      condition !== undefined &&
      condition.form !== "always" &&
      condition.form !== "template" &&
      attempt(() => condition.site.program.evaluate({}, {})) === false;
    const reached = outcomes.findIndex((outcome) => !failsOnNulls(outcome));
    const fallback = outcomes[reached];
    if (fallback?.verdict !== "pass" || fallback.condition?.form !== "always") return;
    if (outcomes.slice(0, reached).every(({ when }) => ASKS_FOR_ANY_MATCH.test(when))) return;
    const message = `this also passes when ${situation}`;
    report(fallback.span, message, "give it a `when`, and end with a warn outcome that has none");
  },
};
