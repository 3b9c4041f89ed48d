import { quote } from "../../../base/diagnostics/wording.js";
import { subjectsOf } from "../proof/formula.js";
import type { LintRule } from "../rule.js";

export const forgottenValue: LintRule = {
  code: "forgotten-value",
  severity: "warning",
  summary: "Outcomes that name all of a value's words but one, followed by outcomes about something else.",
  doc: "The later ones are then reached for that one word only, and give the verdict on it.",
  isShownOnHost: true,
  bad: `- time:
    outcomes:
      - fail: {when: ntp == unsynchronized+inactive, message: NTP is off}
      - warn: {when: ntp == unsynchronized+active, message: The clock is not synchronized yet}
      - pass: {when: ntp == synchronized+active, message: The clock is synchronized}
      - warn: {when: timezone != UTC, message: The zone is not UTC}
      - pass: {when: timezone == UTC, message: The zone is UTC}`,
  good: `- time:
    outcomes:
      - pass: {when: ntp == synchronized+active, message: The clock is synchronized}
      - fail: {message: The clock is not synchronized}
- time:
    outcomes:
      - warn: {when: timezone != UTC, message: The zone is not UTC}
      - pass: {message: The zone is UTC}`,
  checkAnalyzer({ choice, rules, isWhole }, report) {
    if (!choice || !isWhole || rules?.select) return;
    const tested = choice.options.map(({ own }) => [...subjectsOf([own])]);
    const subject = tested[0]?.[0];
    const words = subject?.facts.type.words;
    if (!subject || !words) return;
    const count = tested.findIndex((subjects) => subjects.length !== 1 || subjects[0] !== subject);
    const [first, later] = [choice.options.slice(0, count), choice.options[count]];
    const forgotten = words.filter((word) => subject.literals.every(({ spelling }) => spelling !== word));
    const changesSubject = tested.slice(count).every((subjects) => subjects.length > 0 && !subjects.includes(subject));
    const namesEach =
      count === words.length - 1 &&
      first.every(({ own, outcome }) => own.type === "test" && !/!|\bnot\b/.test(outcome!.when));
    const passes = first.some(({ outcome }) => outcome!.verdict === "pass");
    if (!later || forgotten.length !== 1 || !changesSubject || !namesEach || !passes) return;
    const message = `from here on, the outcomes are reached only when \`${subject.facts.label}\` is ${quote(forgotten[0]!)}, which none names`;
    report(later.span, message, "add an outcome for it, and move these to an analyzer of their own");
  },
};
