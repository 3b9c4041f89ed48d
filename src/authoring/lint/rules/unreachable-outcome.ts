import { describeLines, type Option } from "../choice.js";
import { ALWAYS } from "../proof/formula.js";
import type { LintRule } from "../rule.js";

function hintFor(option: Option, rivals: readonly Option[]): string {
  if (rivals.some(({ own }) => own === ALWAYS)) {
    return "an outcome without `when` always holds: give that one a `when`, or put it last";
  }
  if (option.own === ALWAYS) return "no value is left for it: remove it, or narrow the others";
  return "put the narrower condition first, or remove this one";
}

export const unreachableOutcome: LintRule = {
  code: "unreachable-outcome",
  severity: "warning",
  summary: "An outcome, or an entry of a `versionMap`, that others always take first, alone or together.",
  doc: "It names them. Where the worst verdict wins and not the first, the others may come later in the list. A fallback after all of a collector's words is not reported, as it guards against new ones.",
  bad: `- clusterVersion:
    outcomes:
      - warn: {when: "< 1.28.0", message: An upgrade is due}
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}
      - warn: {when: "< 1.28.0", message: An upgrade is due}`,
  checkChoice({ noun, options, prover, rivalsOf, falseFallbacks }, report) {
    for (const option of options) {
      if (falseFallbacks.includes(option)) continue;
      const rivals = prover.hiddenBy(option.formula, () => rivalsOf(option), option.own === ALWAYS);
      if (!rivals) continue;
      const others =
        rivals.length > 1
          ? `those on ${describeLines(rivals)} always decide`
          : `the one on ${describeLines(rivals)} always decides`;
      report(option.span, `this ${noun} is never chosen: ${others} first`, hintFor(option, rivals));
    }
  },
};
