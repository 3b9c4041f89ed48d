apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 1
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - { name: http, port: 80 }
    - { name: https, port: 443 }
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: web
spec:
  secretName: web-tls
