apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
metadata:
  name: shop
spec:
  analyzers:
    - clusterVersion:
        checkName: Kubernetes
        outcomes:
          - fail: { when: "< 1.29.0", message: Kubernetes 1.29 or later is needed }
          - pass: { message: Kubernetes is recent enough }
    - nodeResources:
        checkName: Nodes
        outcomes:
          - warn: { when: count() < 3, message: Three nodes are recommended }
          - pass: { message: There are enough nodes }
