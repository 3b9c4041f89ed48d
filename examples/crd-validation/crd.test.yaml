apiVersion: kwhen/v1
kind: RuleTest
rules: [crd.yaml]
tests:
  - name: the sample is taken, and gets its defaults
    from: queue.yaml
    expect: [{valid: true}]
    assert: [".objects | all(.spec.tier == 'trial')"]

  - name: production needs three replicas
    objects:
      - apiVersion: example.com/v1
        kind: Queue
        metadata: {name: orders}
        spec: {tier: production, replicas: 2, storage: 1Gi}
    expect: [{valid: false, field: spec.replicas, error: needs 3 replicas}]

  - name: storage cannot shrink
    from: queue.yaml
    old:
      - &stored
        apiVersion: example.com/v1
        kind: Queue
        metadata: {name: orders}
        spec: {storage: 20Gi}
        status: {delivered: 70}
    expect: [{valid: false, field: spec.storage}]

  - name: the count of deliveries only grows
    subresource: status
    old: [*stored]
    objects:
      - <<: *stored
        status: {delivered: 69}
    expect: [{valid: false, field: status.delivered}]
