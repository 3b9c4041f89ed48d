import type { LintRule } from "../rule.js";

const libraryWith = (name: string): string => `apiVersion: kwhen/v1
kind: RuleLibrary
metadata: {name: shop}
spec:
  functions:
    - name: ${name}
      body: .metadata.labels.team`;

export const replacesBuiltIn: LintRule = {
  code: "replaces-built-in",
  severity: "warning",
  summary: "A library's function with the name of a built-in one.",
  doc: "The library's wins, so that a later kwhen cannot break it. Other rules of the run may mean the built-in one.",
  bad: libraryWith("owner"),
  good: libraryWith("team"),
};
