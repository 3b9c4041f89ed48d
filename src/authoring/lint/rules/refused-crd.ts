import type { LintRule } from "../rule.js";

const crdWith = (rule: string): string => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer}
              x-kubernetes-validations:
                - rule: ${rule}`;

export const refusedCrd: LintRule = {
  code: "refused-crd",
  severity: "error",
  summary: "Something in a CustomResourceDefinition that the API server would refuse.",
  doc: "It is what `kwhen validate` says of a new CRD on the newest release, in the server's words: names, a schema that is not structural, a bad default, a CEL rule that does not compile or may cost too much.",
  bad: crdWith("self.replcas >= 1"),
  good: crdWith("self.replicas >= 1"),
};
