apiVersion: kwhen/v1
kind: RuleTest
rules: [spec.yaml]
tests:
  - name: a recent kURL cluster passes
    from: ../first-check/bundle
    objects:
      - {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {containers: [{image: "shop/web:2.1"}]}}
    files:
      secrets/default/database/password.json: {name: database, key: password, secretExists: true, keyExists: true}
    assert:
      - .results | all(.status == 'pass')

  - name: an old kURL cluster has four problems
    objects:
      - {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {containers: [{image: "shop/web:latest"}]}}
      - {apiVersion: cluster.kurl.sh/v1beta1, kind: Installer, metadata: {name: shop, namespace: default}, spec: {weave: {version: 2.8.1}}}
    files:
      cluster-info/cluster_version.json: {string: v1.21.0}
      secrets/default/database/password.json: {name: database, key: password, secretExists: true, keyExists: false}
    assert:
      - .results | map(.status) == ['fail', 'fail', 'fail', 'warn']

  - name: add-ons do not matter without kURL
    objects:
      - {apiVersion: cluster.kurl.sh/v1beta1, kind: InstallerList, items: []}
      - {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {containers: [{image: "shop/web:2.1"}]}}
    files:
      cluster-info/cluster_version.json: {string: v1.31.0}
      secrets/default/database/password.json: {name: database, key: password, secretExists: true, keyExists: true}
    expect:
      - {status: pass, message: "The cluster is not kURL's, so its add-ons do not matter"}
