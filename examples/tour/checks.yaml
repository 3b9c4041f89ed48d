# Edit a rule, and results follow.
# Hover over a word for its value.
apiVersion: troubleshoot.sh/v1beta2
kind: Analyzer
metadata:
  name: shop
spec:
  analyzers:
    - clusterVersion:
        checkName: Kubernetes version
        outcomes:
          - fail:
              when: < 1.29.0
              message: The shop needs Kubernetes 1.29
          - pass:
              message: This version is supported
    - clusterResource:
        checkName: Containers stay up
        kind: Pod
        namespace: shop
        outcomes:
          - fail:
              when: >-
                .status.containerStatuses
                | any(.restartCount > 10)
              message: A container keeps restarting
          - pass:
              message: It does not restart often
    - expression:
        checkName: Room to grow
        value: >-
          resources('Node')
          | sum(.status.allocatable.memory)
        outcomes:
          - warn:
              when: < 16Gi
              message: The nodes have under 16Gi in all
          - pass:
              message: There is enough memory
