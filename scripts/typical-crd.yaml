# The build validates this, so that the code cache holds what the CRDs of real operators need.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
  annotations:
    example.com/version: v1.2.3
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Pool, plural: pools, shortNames: [pl] }
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Size, type: integer, jsonPath: .spec.size }
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.size }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              description: |-
                What is wanted?
                See https://example.com/pools.
              type: object
              x-kubernetes-validations:
                - rule: "!(has(self.size) && self.size > 9) || self.ports.all(port, port.name != 'all')"
                - rule: "has(self.memory) ? self.ports.size() > 0 : self.timeout.matches('^[0-9]')"
              properties:
                size: { type: integer, format: int32, minimum: 0 }
                timeout:
                  type: string
                  maxLength: 16
                  pattern: ^(0|(([0-9]+)m)?(([0-9]+)(s|ms))?)$
                  default: 30s
                memory:
                  anyOf: [{ type: integer }, { type: string }]
                  pattern: ^(\+|-)?[\w.]+([eE]\d{1,3}|[KMG]i)*$
                  x-kubernetes-int-or-string: true
                labels:
                  type: object
                  additionalProperties: { type: string }
                  x-kubernetes-map-type: atomic
                ports:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string, maxLength: 15 }
---
apiVersion: example.com/v1
kind: Pool
metadata:
  name: web
  namespace: shop
  labels:
    example.com/tier: front
spec:
  size: 10
  memory: 1Gi
  labels: { app: web }
  ports: [{ name: http }]
