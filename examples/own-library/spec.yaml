apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
metadata:
  name: shop
spec:
  analyzers:
    - pinnedImages: {}
    - kubelets:
        checkName: Kubelets
        least: 1.30
