import type { LintRule } from "../rule.js";

export const yaml: LintRule = {
  code: "yaml",
  severity: "error",
  summary: "A file that is not YAML or JSON, as kubectl reads them.",
  doc: "Double quotes inside a double-quoted `when` end the text early, and get a hint of their own.",
  bad: `- kurlSpec:
    outcomes:
      - fail:
          when: "{{ semverCompare "< 1.27" .Installer.Spec.Kubernetes.Version }}"
          message: Kubernetes is too old`,
  good: `- kurlSpec:
    outcomes:
      - fail:
          when: '{{ semverCompare "< 1.27" .Installer.Spec.Kubernetes.Version }}'
          message: Kubernetes is too old`,
};
