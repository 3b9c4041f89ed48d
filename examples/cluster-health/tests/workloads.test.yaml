apiVersion: kwhen/v1
kind: RuleTest
rules: [../spec.yaml, ../library]
tests:
  - name: workloads that lack replicas
    from: healthy
    objects:
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: down, namespace: shop}, spec: &two {replicas: 2, template: {}}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: half, namespace: shop}, spec: *two, status: {readyReplicas: 1}}
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: refused, namespace: shop}
        spec: *two
        status: {conditions: [{type: ReplicaFailure, status: "True", message: exceeded quota}]}
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: stuck, namespace: shop}
        spec: *two
        status: {readyReplicas: 2, conditions: [{type: Progressing, status: "False"}]}
      - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: down, namespace: shop}, spec: *two}
      - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: half, namespace: shop}, spec: *two, status: {readyReplicas: 1}}
      - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: down, namespace: shop}, status: {desiredNumberScheduled: 2}}
      - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: half, namespace: shop}, status: {desiredNumberScheduled: 2, numberReady: 1}}
    expect:
      - {title: Deployments, subject: shop/down, status: fail}
      - {title: Deployments, subject: shop/half, status: warn}
      - message: "0 of 2 replicas are ready, and Pods cannot be created. Check quotas and admission policies: exceeded quota"
      - {title: Deployments, subject: shop/stuck, status: fail}
      - {title: StatefulSets, subject: shop/down, status: fail}
      - {title: StatefulSets, subject: shop/half, status: warn}
      - {title: DaemonSets, subject: shop/down, status: fail}
      - message: Only 1 of 2 replicas are ready. See what is reported of its Pods, or kubectl -n shop describe daemonset half
    assert: [".results | count(.status != 'pass') == 8"]

  - name: a failed Job and a full quota
    from: healthy
    objects:
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: migrate, namespace: shop, creationTimestamp: &old "2025-03-01T09:00:00Z"}
        status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: shop, namespace: shop}
        status: {hard: {requests.memory: 1Gi, pods: "10"}, used: {requests.memory: 1000Mi, pods: "1"}}
    expect:
      - {title: Jobs, subject: shop/migrate, status: warn}
      - message: "Little or nothing is left of requests.memory (1000Mi of 1Gi). What goes over is refused, even in a rollout: raise the quota or free some"
    assert: [".results | count(.status != 'pass') == 2"]

  - name: budgets that block a drain, and overlap
    from: healthy
    objects:
      - &budget
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web, namespace: shop}
        spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
        status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
      - {<<: *budget, metadata: {name: degraded, namespace: shop}, status: {currentHealthy: 1, desiredHealthy: 1, expectedPods: 2}}
      - {<<: *budget, metadata: {name: uncounted, namespace: shop}, status: {}}
      - {<<: *budget, metadata: {name: elsewhere, namespace: default}}
    expect:
      - message: It allows no eviction even with 1 of 1 Pods healthy, so a drain of node-1 never ends. Add a replica, or loosen the budget
      - message: It blocks a drain of node-1 while only 1 of 2 Pods are healthy. Mend those Pods first
      - {title: Disruption budgets, subject: shop/uncounted, status: warn}
      - {title: Overlapping budgets, subject: deployment/web in shop, status: warn}
    assert: [".results | count(.status != 'pass') == 4"]

  - name: Services and Ingresses that lead nowhere
    from: healthy
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: web, namespace: default}, spec: {selector: {app: web}}}
      - {apiVersion: v1, kind: Service, metadata: {name: dns, namespace: kube-system}, spec: {selector: {app: dns}}}
      - apiVersion: v1
        kind: Service
        metadata: {name: peers, namespace: kube-system}
        spec: {selector: {app: dns}, publishNotReadyAddresses: true}
      - apiVersion: v1
        kind: Pod
        metadata: {name: dns, namespace: kube-system, labels: {app: dns}, creationTimestamp: "2025-03-01T11:59:00Z"}
        spec: {containers: [{name: dns}]}
        status: {phase: Running, podIP: "***HIDDEN***"}
      - apiVersion: v1
        kind: Service
        metadata: {name: public, namespace: shop, creationTimestamp: *old}
        spec: {type: LoadBalancer, selector: {app: web}}
      - apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata: {name: api, namespace: shop}
        spec: {defaultBackend: {service: {name: dns}}, rules: [{host: a.example}, {http: {paths: [{backend: {service: {name: api}}}]}}]}
      - apiVersion: networking.k8s.io/v1beta1
        kind: Ingress
        metadata: {name: old, namespace: shop}
        spec: {rules: [{http: {paths: [{backend: {serviceName: gone}}, {backend: {serviceName: web}}]}}]}
    expect:
      - {title: Services, subject: default/web, status: warn}
      - {title: Services, subject: kube-system/dns, status: fail}
      - {title: Load balancers, subject: shop/public, status: warn}
      - message: It routes to dns, api, and its namespace has no such Service. Create it, or mend the name
      - message: It routes to gone, and its namespace has no such Service. Create it, or mend the name
    assert: [".results | count(.status != 'pass') == 5"]

  - name: claims with no volume, and a failed volume
    from: healthy
    objects:
      - &claim
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: &metadata {name: classless, namespace: shop, creationTimestamp: *old}
        status: {phase: Pending}
      - {<<: *claim, metadata: {<<: *metadata, name: misnamed}, spec: {storageClassName: fast}}
      - {<<: *claim, metadata: {<<: *metadata, name: lost}, spec: {storageClassName: standard, volumeName: pv-1}, status: {phase: Lost}}
      - {<<: *claim, metadata: {<<: *metadata, name: used, namespace: kube-system}, spec: {storageClassName: standard}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: db, namespace: kube-system, creationTimestamp: "2025-03-01T11:59:00Z"}
        spec: {containers: [{name: db}], volumes: [{name: data, persistentVolumeClaim: {claimName: used}}]}
        status: {phase: Pending}
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-2}, status: {phase: Failed}}
    expect:
      - {subject: shop/classless, status: fail}
      - {subject: shop/misnamed, message: "Its StorageClass fast does not exist. The cluster has: standard"}
      - {subject: shop/lost, message: "It has lost its volume pv-1. Restore the PersistentVolume, or the data from a backup"}
      - {subject: kube-system/used, message: It has had no volume for 3 hours (no reason is recorded). Check the provisioner disk.example}
      - {subject: pv-2, status: warn}
    assert: [".results | count(.status != 'pass') == 5"]
