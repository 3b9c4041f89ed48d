apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-pods
spec:
  functions:
    - name: containerStates
      doc: A `{pod, container}` for the status of each of a Pod's containers, init containers first.
      input: Pod
      body: |
        let pod = .;
        .status.initContainerStatuses | concat(pod.status.containerStatuses) | map({pod: pod, container: .})

    - name: byContainer
      doc: Of a list of `{pod, container}`, one for each container of a workload, with how many Pods are alike.
      body: |
        groupBy("\(.pod | workload()) \(.container.name)") | values
          | map({pod: .[0].pod, container: .[0].container, pods: count() | counted('Pod')})

    - name: byWorkload
      doc: Of a list of Pods, the oldest of each workload, with how many are alike.
      body: |
        groupBy(workload()) | values
          | map({pod: sort(time(.metadata.creationTimestamp)) | first, pods: count() | counted('Pod')})

    - name: isCrashLooping
      doc: Of a container's status. Between two back-offs the container shows as terminated.
      body: >-
        .state.waiting.reason == 'CrashLoopBackOff'
        or ((.state.terminated.exitCode ?? 0) != 0 and (.restartCount ?? 0) >= 2)

    - name: cannotPull
      doc: Of a container's status.
      body: .state.waiting.reason in ['ErrImagePull', 'ImagePullBackOff', 'ErrImageNeverPull', 'InvalidImageName']

    - name: hasKnownFault
      doc: Whether `crashLoops` or `imagePulls` reports this Pod already.
      input: Pod
      body: containerStates() | any(.container | (isCrashLooping() or cannotPull()))

    - name: lastExit
      doc: How a container last ended, from its status, or null.
      body: .state.terminated ?? .lastState.terminated

    - name: endedWithin
      doc: Whether the end of a container's run is this recent. One with no time counts as recent.
      params: [{name: period, type: duration}]
      body: exists() and (.finishedAt == null or age(.finishedAt) <= period)

  analyzers:
    - name: crashLoops
      title: Crash loops
      doc: Containers that keep exiting, by workload.
      needs: [Pod]
      each: activePods() | map(containerStates()) | flatten | filter(.container | isCrashLooping()) | byContainer()
      subject: .pod | workload()
      passIfEmpty: No container is in a crash loop
      outcomes:
        - fail:
            messageExpression: >-
              let exit = .container | lastExit();
              "Container \(.container.name) keeps exiting in \(.pods), last with code \(exit.exitCode ?? 'unknown')
              (\(exit.reason ?? 'no reason given')) after \((.container.restartCount ?? 0) | counted('restart')).
              Read its log: \(.pod | kubectlFor('logs')) -c \(.container.name) --previous"

    - name: oomKills
      title: Out of memory
      doc: Containers that were killed for their use of memory, by workload.
      needs: [Pod]
      settings:
        - {name: within, type: duration, default: 24h, doc: How far back to look.}
      each: |
        resources('Pod') | filter(.status.phase != 'Succeeded') | map(containerStates()) | flatten
          | filter([.container.state.terminated, .container.lastState.terminated]
              | any(.reason == 'OOMKilled' and endedWithin(within)))
          | byContainer()
          | map(let name = .container.name;
              {pod: .pod, pods: .pods, name: name,
               limit: (.pod | containers() | find(.name == name)).resources.limits.memory ?? .pod.spec.resources.limits.memory})
      subject: .pod | workload()
      passIfEmpty: No container was killed for its use of memory lately
      outcomes:
        - fail:
            when: .limit != null
            messageExpression: >-
              "Container \(.name) was killed for its use of memory in \(.pods), such as \(.pod.metadata.name).
              Raise its limit of \(.limit), or find what uses the memory"
        - fail:
            messageExpression: >-
              "Container \(.name) was killed for its use of memory in \(.pods). It has no limit, so node
              \(.pod.spec.nodeName) ran out: see what else runs there, and set requests and limits"

    - name: frequentRestarts
      title: Restarts
      doc: Containers that run now, but have restarted often and lately.
      needs: [Pod]
      settings:
        - {name: restarts, type: number, default: 5, doc: How many restarts are too many.}
        - {name: within, type: duration, default: 1h, doc: How recent the last one must be.}
      each: |
        activePods() | map(containerStates()) | flatten
          | filter(.container | ((.restartCount ?? 0) >= restarts and .state.running != null
              and .lastState.terminated | endedWithin(within)))
          | byContainer()
      subject: .pod | workload()
      passIfEmpty: No running container has restarted often and lately
      outcomes:
        - warn:
            messageExpression: >-
              "Container \(.container.name) has restarted \(.container.restartCount | counted('time')), last with
              code \(.container.lastState.terminated.exitCode). Check its liveness probe and its log:
              \(.pod | kubectlFor('logs')) -c \(.container.name) --previous"

    - name: imagePulls
      title: Image pulls
      doc: Containers whose image cannot be pulled, by workload.
      needs: [Pod]
      each: activePods() | map(containerStates()) | flatten | filter(.container | cannotPull()) | byContainer()
      subject: .pod | workload()
      passIfEmpty: No container has failed to pull its image
      outcomes:
        - fail:
            messageExpression: >-
              "\(.pods) cannot pull \(.container.image) (\(.container.state.waiting.reason)). Check the name, the
              pull secret, and that node \(.pod.spec.nodeName) reaches the registry:
              \(.pod | kubectlFor('describe pod'))"

    - name: unscheduledPods
      title: Scheduling
      doc: Pods that no node has taken, with the scheduler's reason.
      needs: [Pod]
      settings:
        - &grace {name: grace, type: duration, default: 5min, doc: How long this may last before it is reported.}
      each: |
        activePods() | filter(.spec.nodeName == null and age(.metadata.creationTimestamp) > grace) | byWorkload()
          | map({pod: .pod, pods: .pods, scheduled: .pod | conditionNamed('PodScheduled'),
                 waited: age(.pod.metadata.creationTimestamp) | spoken()})
      subject: .pod | workload()
      passIfEmpty: No Pod has waited long for a node
      outcomes:
        - warn:
            when: .pod.spec.schedulingGates | count > 0
            messageExpression: >-
              "\(.pods) held back for \(.waited) by the gates \(.pod.spec.schedulingGates[*].name | listed()).
              Check the controller that should lift them"
        - fail:
            when: .scheduled == null
            messageExpression: >-
              "\(.pods) pending for \(.waited) with no word from the scheduler. Check that
              \(.pod.spec.schedulerName ?? 'default-scheduler') is running"
        - fail:
            messageExpression: >-
              "\(.pods) pending for \(.waited). Compare the requests, tolerations, affinity and claims of
              \(.pod.metadata.name) with the nodes. The scheduler says: \(.scheduled.message ?? .scheduled.reason)"

    - name: stuckPods
      title: Pod start-up
      doc: Pods that have a node and do not start, as for a missing volume, Secret or network.
      needs: [Pod, Event]
      settings: [*grace]
      each: |
        activePods()
          | filter(.spec.nodeName != null and .status.phase == 'Pending' and not hasKnownFault()
              and age(.status.startTime ?? .metadata.creationTimestamp) > grace)
          | byWorkload()
      subject: .pod | workload()
      passIfEmpty: No Pod is stuck starting on its node
      outcomes:
        - fail:
            messageExpression: >-
              let states = .pod | containerStates() | map(.container);
              let running = states | find(.state.running != null and not .ready);
              let why = (states | find(.state.waiting.message != null)).state.waiting.message
              ?? .pod | lastWarning()
              ?? (if running != null then "init container \(running.name) has not finished" else 'no reason is recorded');
              "\(.pods) not started on \(.pod.spec.nodeName): \(why). See \(.pod | kubectlFor('describe pod'))"

    - name: unreadyPods
      title: Pod readiness
      doc: Pods that run and are not ready.
      needs: [Pod]
      settings: [*grace]
      each: |
        activePods()
          | filter(.status.phase in ['Running', 'Unknown'] and not condition('Ready') and not hasKnownFault()
              and age(conditionNamed('Ready').lastTransitionTime ?? .metadata.creationTimestamp) > grace)
          | byWorkload()
      subject: .pod | workload()
      passIfEmpty: No running Pod has been unready for long
      outcomes:
        - warn:
            messageExpression: >-
              "\(.pods) running but not ready (\((.pod | conditionNamed('Ready')).message ?? 'no reason is recorded')).
              Check the readiness probe, and node \(.pod.spec.nodeName): \(.pod | kubectlFor('describe pod'))"

    - name: terminatingPods
      title: Pod deletion
      doc: Pods that are still there well after their grace period ended.
      needs: [Pod]
      settings: [*grace]
      each: >-
        resources('Pod') | filter(.metadata.deletionTimestamp != null and age(.metadata.deletionTimestamp) > grace)
        | byWorkload()
      subject: .pod | workload()
      passIfEmpty: No Pod is stuck terminating
      outcomes:
        - warn:
            when: .pod.metadata.finalizers | count > 0
            messageExpression: >-
              "\(.pods) stuck terminating. \(.pod.metadata.name) waits for the finalizers
              \(.pod.metadata.finalizers | listed()): check the controllers that own them"
        - warn:
            messageExpression: >-
              "\(.pods) stuck terminating. \(.pod.metadata.name) should have gone
              \(age(.pod.metadata.deletionTimestamp) | spoken()) ago: check the kubelet on \(.pod.spec.nodeName)"

    - name: evictedPods
      title: Evictions
      doc: Pods that a kubelet evicted lately, by workload.
      needs: [Pod]
      settings:
        - {name: within, type: duration, default: 24h, doc: How far back to look.}
      each: |
        resources('Pod')
          | filter(.status.reason == 'Evicted'
              and age(.status.conditions | max(.lastTransitionTime) ?? .status.startTime ?? .metadata.creationTimestamp) <= within)
          | byWorkload()
      subject: .pod | workload()
      passIfEmpty: No Pod was evicted lately
      outcomes:
        - warn:
            messageExpression: >-
              "\(.pods) evicted. Check the disk and memory of node \(.pod.spec.nodeName), whose kubelet says:
              \(.pod.status.message ?? 'nothing')"
