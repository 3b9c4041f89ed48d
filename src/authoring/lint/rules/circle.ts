import type { LintRule } from "../rule.js";

const libraryWith = (body: string): string => `apiVersion: kwhen/v1
kind: RuleLibrary
metadata: {name: shop}
spec:
  functions:
    - name: total
      body: ${body}`;

export const circle: LintRule = {
  code: "circle",
  severity: "error",
  summary:
    "Functions of a library that call each other in a circle, or items of a KOTS Config that read each other so.",
  doc: "Every rule must end, so no function may call itself, even through others.",
  bad: libraryWith("if length() == 0 then 0 else first() + (drop(1) | total)"),
  good: libraryWith("sum()"),
};
