apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
metadata:
  name: a-slip-on-purpose
spec:
  analyzers:
    - expression:
        checkName: No pod uses the host's network
        value: resources('Pod') | filter(.spec.hostNetwrok == true)
        outcomes:
          - fail:
              when: count() > 0
              message: Some pods use the host's network
          - pass:
              message: No pod uses the host's network
