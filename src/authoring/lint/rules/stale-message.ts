import { NO_KINDS } from "../../../eval/types.js";
import { subjectType } from "../../../tools/troubleshoot/condition.js";
import type { LintRule } from "../rule.js";

const VERSION = /(?<![\w./-])v?(\d{1,9})\.(\d{1,9})\b/g;

const versionsIn = (text: string): (readonly [major: number, minor: number])[] =>
  Array.from(text.matchAll(VERSION), ([, major, minor]) => [Number(major), Number(minor)]);

export const staleMessage: LintRule = {
  code: "stale-message",
  severity: "info",
  summary: "A message that names other versions than the conditions do.",
  doc: "It is reported when none of its versions is within one minor release of any that the analyzer tests.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes 1.19.0 or later is required}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes 1.27.0 or later is required}`,
  checkAnalyzer({ rules, outcomes, masks }, report) {
    if (!rules || subjectType(rules)(NO_KINDS).kind !== "version" || outcomes.some(({ condition }) => !condition))
      return;
    const tested = outcomes.flatMap(({ when }) => versionsIn(when));
    const majors = new Set(tested.map(([major]) => major));
    const near = new Set(tested.flatMap(([major, minor]) => [-1, 0, 1].map((step) => `${major}.${minor + step}`)));
    for (const { message, node } of outcomes) {
      const named = versionsIn(message)
        .filter(([major]) => majors.has(major))
        .map((version) => version.join("."));
      if (named.length === 0 || named.some((version) => near.has(version)) || masks.touches(node)) continue;
      const hint = "bring the message in line with the conditions";
      report(node.get("message").span, `this names ${named[0]}, which no condition is about`, hint);
    }
  },
};
