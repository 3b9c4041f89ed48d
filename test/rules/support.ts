import { allTools } from "../../src/authoring/tools.js";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { loadFile } from "../../src/rules/load.js";

export const load = (text, name = "rules.yaml") =>
  loadFile({ name, text }, { tools: allTools(), limits: DEFAULT_LIMITS, masksTemplates: true });

/** The text with the edits of a diagnostic's fix. */
export function fixed(text, { fix }) {
  const lastFirst = fix.edits.toSorted((a, b) => b.span.start - a.span.start);
  return lastFirst.reduce(
    (all, { span, text: inserted }) => all.slice(0, span.start) + inserted + all.slice(span.end),
    text,
  );
}

export const SPEC = `apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - nodeResources:
        outcomes:
          - fail: {when: "min(memoryCapacity) < 8Gi and count() < 3", message: Small}
          - pass: {message: Fine}
`;

export const PROXY = `apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: dns}
spec:
  clusterSelector: {}
  repoURL: https://charts.example.com
  chartName: dns
  versionExpression: if kubernetes < 1.30 then '1.0.0' else '2.0.0'
  valuesTemplate: "name: {{ .Cluster.metadata.name | upper }}"
`;

export const inSecret = (spec, key = "preflight.yaml", label = "troubleshoot.sh/kind: preflight") =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  labels: {${label}}\nstringData:\n  ${key}: |\n${spec.replaceAll(/^(?=.)/gm, "    ")}`;
