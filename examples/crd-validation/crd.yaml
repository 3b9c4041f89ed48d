apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Queue
    plural: queues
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
              required: [storage]
              x-kubernetes-validations:
                - rule: self.tier != 'production' || self.replicas >= 3
                  message: production needs 3 replicas
                  fieldPath: .replicas
              properties:
                tier:
                  type: string
                  enum: [trial, production]
                  default: trial
                replicas:
                  type: integer
                  minimum: 1
                  default: 1
                storage:
                  type: string
                  maxLength: 16
                  x-kubernetes-validations:
                    - rule: "!quantity(self).isLessThan(quantity(oldSelf))"
                      message: storage cannot shrink
            status:
              type: object
              properties:
                delivered:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self >= oldSelf
                      message: the count only grows
      subresources:
        status: {}
