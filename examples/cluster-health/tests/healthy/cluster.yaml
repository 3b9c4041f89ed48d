# A healthy cluster at noon on 1 March 2025, with much that only looks like a fault.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "4", memory: 8Gi, pods: "110"}
      nodeInfo: {kubeletVersion: v1.30.4}
      conditions:
        - {type: Ready, status: "True", lastHeartbeatTime: "2025-03-01T12:00:00Z"}
        - {type: DiskPressure, status: "False"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
    status: {readyReplicas: 1}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: web-5d8f-x7k2p
      namespace: shop
      creationTimestamp: &created "2025-02-01T12:00:00Z"
      labels: {app: web, pod-template-hash: 5d8f}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f, controller: true}]
    spec:
      nodeName: node-1
      initContainers: [{name: migrate, image: "registry.example:5000/web@sha256:0a1b"}]
      containers:
        - {name: web, image: "web:1.4", resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}}
    status: &ready
      phase: Running
      conditions: [{type: Ready, status: "True"}]
      containerStatuses:
        - name: web
          restartCount: 9
          state: {running: {}}
          lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: "2025-02-02T12:00:00Z"}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web, namespace: shop, creationTimestamp: *created}
    spec: {type: LoadBalancer, selector: {app: web}}
    status: {loadBalancer: {ingress: [{ip: "***HIDDEN***"}]}}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop}
    spec:
      rules:
        - http:
            paths:
              - backend: {service: {name: web}}
              - backend: {service: {name: redirect, port: {name: use-annotation}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web, namespace: shop}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
    status: {disruptionsAllowed: 1, currentHealthy: 1, expectedPods: 1}

  # Scaled to 0, with a Service, a budget, and a claim that waits for its first consumer.
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: search, namespace: shop}
    spec: {replicas: 0, template: {metadata: {labels: {app: search}}}}
  - {apiVersion: v1, kind: Service, metadata: {name: search, namespace: shop}, spec: {selector: {app: search}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: search, namespace: shop}
    spec: {minAvailable: 1, selector: {matchLabels: {app: search}}}
    status: {disruptionsAllowed: 0}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: index, namespace: shop, creationTimestamp: *created}
    spec: {storageClassName: standard}
    status: {phase: Pending}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: standard}
    provisioner: disk.example
    volumeBindingMode: WaitForFirstConsumer

  # A run that failed, and a later one that did not.
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: report-1
      namespace: shop
      creationTimestamp: *created
      ownerReferences: &report [{apiVersion: batch/v1, kind: CronJob, name: report, controller: true}]
    status: {conditions: [{type: Failed, status: "True"}]}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: report-2, namespace: shop, creationTimestamp: "2025-02-02T12:00:00Z", ownerReferences: *report}
    status: {conditions: [{type: Complete, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: report-2-b4n6q, namespace: shop, creationTimestamp: *created}
    spec: {nodeName: node-1, containers: [{name: report, image: report, resources: {requests: {cpu: "4"}}}]}
    status: {phase: Succeeded}

  # A system Pod, a static Pod, a Service with no selector, and a quota that forbids.
  - apiVersion: v1
    kind: Pod
    metadata: {name: kube-proxy-9tz4w, namespace: kube-system, creationTimestamp: *created}
    spec: &privileged {nodeName: node-1, containers: [{name: proxy, image: proxy, securityContext: {privileged: true}}]}
    status: *ready
  - apiVersion: v1
    kind: Pod
    metadata:
      name: proxy-node-1
      namespace: default
      creationTimestamp: *created
      annotations: {kubernetes.io/config.mirror: 7c1e}
    spec: *privileged
    status: *ready
  - {apiVersion: v1, kind: Service, metadata: {name: kubernetes, namespace: default}, spec: {type: ClusterIP}}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: shop, namespace: shop}
    status: {hard: {services.nodeports: "0", pods: "10"}, used: {services.nodeports: "0", pods: "1"}}

  # Two certificates, which expire on 1 January 2035 and on 1 January 2030.
  - apiVersion: v1
    kind: Secret
    type: kubernetes.io/tls
    metadata: {name: tls, namespace: shop}
    data:
      tls.crt: &certificates LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSEVNSGdDQVFFd0JRWURLMlZ3TUE4eERUQUxCZ05WQkFNTUJHeGhkR1V3SGhjTk1qVXdNVEF4TURBd01EQXcKV2hjTk16VXdNVEF4TURBd01EQXdXakFQTVEwd0N3WURWUVFEREFSc1lYUmxNQ293QlFZREsyVndBeUVBUFAwWQorVUlrUWlnT20vanh2cTR1REJmb2c4a2lBUkRuT0dyN3FkSmdaRXN3QlFZREsyVndBMEVBaEwxaEtVZ2p3Tmw0CmhWSkY1cVVILzNCUWlGNjU0bGpMZ2I5VGVjTEFRRVM4TWpxY0t1b01oOWVrYU1HdHdkZEJkMHNOaklIQVNLcVIKWUVxY1FSTXFCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0KLS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSEdNSG9DQVFFd0JRWURLMlZ3TUJBeERqQU1CZ05WQkFNTUJXVmhjbXg1TUI0WERUSTFNREV3TVRBd01EQXcKTUZvWERUTXdNREV3TVRBd01EQXdNRm93RURFT01Bd0dBMVVFQXd3RlpXRnliSGt3S2pBRkJnTXJaWEFESVFEYgpNRS9UajFEbTJkOFJIdi93cFM2RGdMYXNVdE1ZMEJmMHpseVA3NEFTK3pBRkJnTXJaWEFEUVFDVmN4T29vK0dQCkJSOVBYVFB4K0RzTDM2cEVmdG5oTlhIeDNIekh5NHFzZjR2V2YycU82UmRXb3VYR2RaZ2FxU2VpcUZOS1hGUU8KQzBXTmJpZEVNbTBNCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: kube-root-ca.crt, namespace: shop}, data: {ca.crt: *certificates}}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: carts.shop.example}
    spec:
      group: shop.example
      names: {kind: Cart, plural: carts}
      scope: Namespaced
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
      conversion:
        strategy: Webhook
        webhook:
          clientConfig: {service: {namespace: shop, name: carts}, caBundle: *certificates}
          conversionReviewVersions: [v1]
---
{apiVersion: apps/v1, kind: DaemonSetList, items: []}
---
{apiVersion: batch/v1, kind: CronJobList, items: []}
---
{apiVersion: v1, kind: EventList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: APIResourceList, groupVersion: v1, resources: [{name: pods, kind: Pod, namespaced: true}]}
