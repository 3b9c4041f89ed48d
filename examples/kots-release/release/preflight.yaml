apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
metadata:
  name: shop
spec:
  analyzers:
    - nodeResources:
        checkName: Nodes
        outcomes:
          - fail:
              when: 'count() < repl{{ ConfigOption "replicas" }}'
              message: 'repl{{ ConfigOption "replicas" }} replicas need as many nodes'
          - pass:
              message: There are enough nodes
    - clusterVersion:
        checkName: Database password
        exclude: 'repl{{ ge (ConfigOption "db_password" | len) 12 }}'
        outcomes:
          - warn:
              message: Choose a password of 12 characters or more
    - deploymentStatus:
        name: web
        namespace: repl{{ Namespace }}
        outcomes:
          - fail:
              when: absent
              message: It is not installed
          - fail:
              when: < 1
              message: It is not ready
          - pass:
              message: It is ready
