apiVersion: kwhen/v1
kind: RuleTest
rules: [release]
tests:
  - name: the defaults fit a small cluster, but set no password
    from: ../first-check/bundle
    namespace: shop
    expect:
      - {title: Nodes, status: pass}
      - {title: Database password, status: warn}
      - {title: web Status, status: pass}
---
apiVersion: kwhen/v1
kind: RuleTest
rules: [release, customer.yaml]
tests:
  - name: three replicas do not fit one node
    namespace: staging
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: a}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: staging}, status: {readyReplicas: 0}}
    expect:
      - {title: Nodes, status: fail}
      - {title: web Status, message: It is not ready}

  - name: the web server is looked for in KOTS's namespace
    namespace: staging
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: a}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: other, namespace: staging}}
    expect:
      - {title: web Status, message: It is not installed}
