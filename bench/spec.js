// A spec of any size, for lint and the editor.

/** Each has one finding, and no two are alike. */
const ANALYZERS = [
  (n) => `clusterVersion:
        outcomes:
          - warn: {when: "< 1.${n + 2}.0", message: An upgrade is due}
          - fail: {when: "< 1.${n + 1}.0", message: It is too old}
          - pass: {message: It is recent}`,
  (n) => `nodeResources:
        outcomes:
          - fail: {when: "min(memoryCapacity) < ${n}Gi", message: A node is too small}
          - pass: {when: "min(memoryCapacity) > ${n}Gi", message: "{{ .NodeCount }} nodes are large enough"}`,
  (n) => `clusterResource:
        kind: Deployment
        name: app-${n}
        outcomes:
          - fail: {when: ".spec.replicas < 2 and not .spec.paused", message: It has too few replicas}
          - warn: {when: ".spec.replicas < 3 or .metadata.name | startsWith('test')", message: It is not ready for use}
          - fail: {when: ".spec.replicas == 1", message: It is alone}
          - pass: {message: It is ready}`,
  (n) => `textAnalyze:
        fileName: logs/${n}.log
        regexGroups: 'free: (?P<Free>\\d+)'
        outcomes:
          - fail: {when: "Free < ${n}", message: The pool is nearly full}
          - pass: {when: "Free > ${n + 5}", message: The pool has room}`,
];

export function specOf(count) {
  const items = Array.from({ length: count }, (_, index) => `    - ${ANALYZERS[index % ANALYZERS.length](index + 1)}`);
  return `apiVersion: troubleshoot.sh/v1beta2\nkind: Preflight\nspec:\n  analyzers:\n${items.join("\n")}\n`;
}
