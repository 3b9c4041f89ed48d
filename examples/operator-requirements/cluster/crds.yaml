apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ledgers.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Ledger, plural: ledgers }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
status:
  conditions:
    - { type: NamesAccepted, status: "True" }
    - { type: Established, status: "True" }
