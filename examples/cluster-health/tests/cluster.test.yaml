apiVersion: kwhen/v1
kind: RuleTest
rules: [../spec.yaml, ../library]
tests:
  - name: a healthy cluster has no finding
    from: healthy
    assert: [".results | all(.status == 'pass')"]

  - name: nothing passes on data that was not collected
    objects: [{apiVersion: v1, kind: Namespace, metadata: {name: shop}}]
    assert: [".results | all(.status == 'unchecked')"]

  - name: nodes that are lost, unready, cordoned or under pressure
    from: healthy
    objects:
      - apiVersion: v1
        kind: Node
        metadata: {name: lost}
        status: {nodeInfo: &current {kubeletVersion: v1.30.4}, conditions: [{type: Ready, status: Unknown}]}
      - apiVersion: v1
        kind: Node
        metadata: {name: sick}
        status:
          nodeInfo: *current
          conditions: [{type: Ready, status: "False", message: PLEG is not healthy}, {type: DiskPressure, status: "True"}]
      - apiVersion: v1
        kind: Node
        metadata: {name: cordoned}
        spec: {unschedulable: true}
        status: {nodeInfo: *current, conditions: &ready [{type: Ready, status: "True"}]}
    expect:
      - {title: Nodes, subject: lost, status: fail}
      - {title: Nodes, subject: sick, message: It is not ready (PLEG is not healthy). Read the kubelet's log on it}
      - {title: Nodes, subject: cordoned, status: warn}
      - {title: Node pressure, subject: sick, status: fail}
    assert: [".results | count(.status != 'pass') == 4"]

  - name: an init container counts with the sidecars before it, and with the overhead
    from: healthy
    objects:
      - apiVersion: v1
        kind: Node
        metadata: {name: small}
        status: &small {nodeInfo: *current, conditions: *ready, allocatable: {cpu: "1", memory: 1Gi, pods: "10"}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: big, namespace: kube-system}
        spec:
          nodeName: small
          overhead: {cpu: 50m}
          initContainers:
            - {name: before, restartPolicy: Always, resources: {requests: {cpu: 200m}}}
            - {name: setup, resources: {requests: {cpu: 700m}}}
            - {name: after, restartPolicy: Always, resources: {requests: {cpu: 100m}}}
          containers: [{name: app, resources: {requests: {cpu: 300m}}}]
        status: &running {phase: Running, conditions: *ready}
    expect:
      - message: "Its Pods request 95% of its CPU, so new ones may not fit. Add a node, or lower requests: kubectl describe node small"
    assert: [".results | count(.status != 'pass') == 1"]

  - name: memory limits of twice the node
    from: healthy
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: small}, status: *small}
      - apiVersion: v1
        kind: Pod
        metadata: {name: big, namespace: kube-system}
        spec: {nodeName: small, containers: [{name: app, resources: {requests: {memory: 1Mi}, limits: {memory: 2Gi}}}]}
        status: *running
    expect: [{title: Node capacity, subject: small, status: warn}]
    assert: [".results | any(.message | contains('add up to 200%'))"]

  - name: what is redacted is neither an error nor a pass
    from: healthy
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: &hidden "***HIDDEN***"}, status: *small}
      - apiVersion: v1
        kind: Pod
        metadata: {name: app, namespace: shop}
        spec:
          nodeName: *hidden
          resources: {requests: {cpu: 1m, memory: 1Mi}, limits: {memory: 1Mi}}
          containers: [{name: app, image: *hidden}, {name: local, image: "***HIDDEN***:5000/app:1.0"}]
        status: *running
      - {apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: tls, namespace: shop}, data: {tls.crt: *hidden}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: kube-root-ca.crt, namespace: default}, data: {ca.crt: *hidden}}
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: carts.shop.example}
        spec: {conversion: {webhook: {clientConfig: {caBundle: *hidden}}}}
    expect:
      - {title: Node capacity, status: warn}
      - {title: Image tags, message: "The image tags of pod/app are redacted, so they were not checked"}
      - {title: TLS certificates, status: warn}
      - {title: Cluster CA, status: warn}
      - {title: Conversion webhooks, status: warn}
    assert: [".results | count(.status != 'pass') == 5"]

  - name: kubelets may be three releases behind
    from: healthy
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.31.0}}}
      - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.30.9}}}
      - {apiVersion: v1, kind: Node, metadata: {name: c}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.28.1}}}
      - {apiVersion: v1, kind: Node, metadata: {name: d}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.27.3-eks-a5565ad}}}
      - {apiVersion: v1, kind: Node, metadata: {name: e}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.26.0}}}
    expect:
      - {subject: kubelet v1.31.0, status: fail}
      - {subject: kubelet v1.27.3-eks-a5565ad, status: warn}
      - {subject: kubelet v1.26.0, status: fail}
    assert: [".results | count(.status != 'pass') == 3"]

  - name: kubelets before 1.25 may be only two behind
    files: {cluster-info/cluster_version.json: {string: v1.27.0}}
    objects: [{apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: *ready, nodeInfo: {kubeletVersion: v1.24.0}}}]
    expect: [{subject: kubelet v1.24.0, status: fail}]

  - name: a chain ends with its first certificate to expire
    from: healthy
    collectedAt: "2029-12-22T00:00:00Z"
    expect:
      - title: TLS certificates
        status: warn
        message: The certificate expires in 10 days, at 2030-01-01T00:00:00Z. Renew it, or check what should
    assert: [".results | count(.status != 'pass') == 1"]

  - name: a bundle of authorities ends with its last
    from: healthy
    collectedAt: "2034-12-22T00:00:00Z"
    expect:
      - {title: TLS certificates, status: fail}
      - {title: Cluster CA, status: fail}
      - {title: Conversion webhooks, subject: carts.shop.example, status: warn}
    assert: [".results | count(.status != 'pass') == 3"]

  - name: a conversion webhook's authority has expired
    from: healthy
    collectedAt: "2035-01-02T00:00:00Z"
    expect: [{title: Conversion webhooks, status: fail}]

  - name: the next release removes an API that is served
    files:
      cluster-info/cluster_version.json: {string: v1.24.17}
      cluster-resources/groups.json:
        - {name: batch, versions: [{groupVersion: batch/v1beta1}]}
        - {name: autoscaling, versions: [{groupVersion: autoscaling/v2beta2}]}
      cluster-resources/resources.json:
        - {groupVersion: batch/v1beta1, resources: [{name: cronjobs, kind: CronJob, namespaced: true}]}
        - {groupVersion: autoscaling/v2beta2, resources: [{name: horizontalpodautoscalers, kind: HorizontalPodAutoscaler, namespaced: true}]}
    expect:
      - message: "An upgrade to 1.25 removes kinds from batch/v1beta1. Before it, see who calls them: kubectl get --raw /metrics | grep apiserver_requested_deprecated_apis"

  - name: the next release removes an API that is in use
    files:
      cluster-info/cluster_version.json: {string: v1.24.17}
    objects:
      - {apiVersion: networking.k8s.io/v1, kind: IngressList, items: []}
      - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinitionList, items: []}
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: standard}}
      - {apiVersion: batch/v1, kind: CronJob, metadata: {name: managed, namespace: shop, managedFields: [{apiVersion: batch/v1beta1}]}}
      - apiVersion: batch/v1
        kind: CronJob
        metadata:
          name: applied
          namespace: shop
          annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"batch/v1beta1","kind":"CronJob"}'}
      - apiVersion: batch/v1
        kind: CronJob
        metadata: {name: redacted, namespace: shop, annotations: {kubectl.kubernetes.io/last-applied-configuration: *hidden}}
    expect:
      - message: 1.25 removes it, and it was used to write CronJob shop/managed, CronJob shop/applied. Move their manifests or charts to the stable API before the upgrade

  - name: a release that the library does not know passes only with no unstable API
    from: healthy
    files:
      cluster-info/cluster_version.json: {string: v1.32.0}
      cluster-resources/resources.json:
        - {groupVersion: resource.k8s.io/v1beta1, resources: []}
        - {groupVersion: metrics.k8s.io/v1beta1, resources: []}
        - {groupVersion: shop.example/v1alpha1, resources: []}
    expect:
      - message: This library does not know what 1.33 removes. Look in its release notes for resource.k8s.io/v1beta1, which the cluster serves and are not stable
