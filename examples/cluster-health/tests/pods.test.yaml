apiVersion: kwhen/v1
kind: RuleTest
rules: [../spec.yaml, ../library]
tests:
  - name: a crash loop is reported once for its Deployment, with the limit that it hits
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: &replica
          name: dns-7b9c-aaaaa
          namespace: kube-system
          creationTimestamp: &old "2025-03-01T09:00:00Z"
          labels: {pod-template-hash: 7b9c}
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: dns-7b9c, controller: true}]
        spec: &limited {nodeName: node-1, containers: [{name: dns, resources: {limits: {memory: 64Mi}}}]}
        status:
          phase: Running
          containerStatuses:
            - name: dns
              restartCount: 12
              state: {waiting: {reason: CrashLoopBackOff}}
              lastState: &killed {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: &recent "2025-03-01T11:58:00Z"}}
      - apiVersion: v1
        kind: Pod
        metadata: {<<: *replica, name: dns-7b9c-bbbbb}
        spec: *limited
        status: {phase: Running, containerStatuses: [{name: dns, restartCount: 12, state: *killed}]}
    expect:
      - subject: deployment/dns in kube-system
        status: fail
        message: "Container dns keeps exiting in 2 Pods, last with code 137 (OOMKilled) after 12 restarts. Read its log: kubectl -n kube-system logs dns-7b9c-aaaaa -c dns --previous"
      - message: Container dns was killed for its use of memory in 2 Pods, such as dns-7b9c-aaaaa. Raise its limit of 64Mi, or find what uses the memory
    assert: [".results | count(.status != 'pass') == 2"]

  - name: a container with no limit runs again after many kills
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: &pod {name: app, namespace: kube-system, creationTimestamp: *old}
        spec: &placed {nodeName: node-1, containers: [{name: app}]}
        status:
          phase: Running
          conditions: &ready [{type: Ready, status: "True"}]
          containerStatuses: [{name: app, restartCount: 6, state: {running: {}}, lastState: *killed}]
    expect:
      - {title: Out of memory, subject: pod/app in kube-system, status: fail}
      - {title: Restarts, status: warn}
    assert: [".results | count(.status != 'pass') == 2"]

  - name: an init container's image cannot be pulled
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: *pod
        spec: *placed
        status: {phase: Pending, initContainerStatuses: [{name: setup, image: "setup:9", state: {waiting: {reason: ImagePullBackOff}}}]}
    expect: [{title: Image pulls, status: fail}]
    assert: [".results | count(.status != 'pass') == 1"]

  - name: pending Pods say why, unless they are new
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: *pod
        spec: &unplaced {containers: [{name: app}]}
        status:
          phase: Pending
          conditions: [{type: PodScheduled, status: "False", message: "0/1 nodes are available: 1 Insufficient cpu."}]
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: ignored}, spec: *unplaced, status: &pending {phase: Pending}}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: gated}, spec: {<<: *unplaced, schedulingGates: [{name: quota}]}, status: *pending}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: new, creationTimestamp: *recent}, spec: *unplaced, status: *pending}
    expect:
      - message: "1 Pod pending for 3 hours. Compare the requests, tolerations, affinity and claims of app with the nodes. The scheduler says: 0/1 nodes are available: 1 Insufficient cpu."
      - message: 1 Pod pending for 3 hours with no word from the scheduler. Check that default-scheduler is running
      - {subject: pod/gated in kube-system, status: warn}
    assert: [".results | count(.status != 'pass') == 3"]

  - name: a Pod that does not start has the reason of its container, or of its latest warning
    from: healthy
    objects:
      - {apiVersion: v1, kind: Pod, metadata: *pod, spec: *placed, status: *pending}
      - &event
        apiVersion: v1
        kind: Event
        metadata: {name: later, namespace: kube-system}
        involvedObject: {kind: Pod, name: app, namespace: kube-system}
        type: Warning
        lastTimestamp: *recent
        message: the volume data is not attached
      - {<<: *event, metadata: {name: earlier, namespace: kube-system}, lastTimestamp: *old, message: no node fits}
      - apiVersion: v1
        kind: Pod
        metadata: {<<: *pod, name: unconfigured}
        spec: *placed
        status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {message: secret "db" not found}}}]}
    expect:
      - message: "1 Pod not started on node-1: the volume data is not attached. See kubectl -n kube-system describe pod app"
      - message: '1 Pod not started on node-1: secret "db" not found. See kubectl -n kube-system describe pod unconfigured'
    assert: [".results | count(.status != 'pass') == 2"]

  - name: Pods that are unready, terminating or evicted
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: *pod
        spec: *placed
        status: &unready {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: *old}]}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: held, deletionTimestamp: *old, finalizers: [example.com/backup]}, spec: *placed, status: *unready}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: left, deletionTimestamp: *old}, spec: *placed, status: *unready}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: leaving, deletionTimestamp: *recent}, spec: *placed, status: *unready}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: evicted}, spec: *placed, status: &evicted {phase: Failed, reason: Evicted}}
      - {apiVersion: v1, kind: Pod, metadata: {<<: *pod, name: long-ago, creationTimestamp: "2025-01-01T00:00:00Z"}, spec: *placed, status: *evicted}
    expect:
      - {title: Pod readiness, subject: pod/app in kube-system, status: warn}
      - message: "1 Pod stuck terminating. held waits for the finalizers example.com/backup: check the controllers that own them"
      - message: "1 Pod stuck terminating. left should have gone 3 hours ago: check the kubelet on node-1"
      - {title: Evictions, subject: pod/evicted in kube-system, status: warn}
    assert: [".results | count(.status != 'pass') == 4"]

  - name: a careless Pod outside the system namespaces
    from: healthy
    objects:
      - apiVersion: v1
        kind: Pod
        metadata: {name: debug, namespace: shop}
        spec:
          nodeName: node-1
          containers:
            - {name: shell, image: "registry.example:5000/shell", securityContext: {privileged: true}}
            - {name: tools, image: "tools:latest"}
            - {name: pinned, image: "tools:latest@sha256:0a1b"}
        status: {phase: Running, conditions: *ready}
    expect:
      - {title: Requests, subject: shop, status: warn}
      - {title: Memory limits, subject: shop, status: warn}
      - {title: Privileges, subject: shop, status: warn}
      - message: registry.example:5000/shell, tools:latest in pod/debug can change at any restart. Name a version or a digest
    assert: [".results | count(.status != 'pass') == 4"]
