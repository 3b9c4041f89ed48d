apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-workloads
spec:
  functions:
    - name: podsOfBudget
      doc: The Pods whose eviction a disruption budget guards. A pending Pod can always be evicted.
      input: PodDisruptionBudget
      body: |
        let budget = .;
        if .apiVersion == 'policy/v1beta1' and length(.spec.selector) == 0 then []
        else resources('Pod') | filter(.metadata.namespace == budget.metadata.namespace
          and matchesLabels(budget.spec.selector) and .status.phase == 'Running' and .metadata.deletionTimestamp == null)

  analyzers:
    - name: deploymentReplicas
      title: Deployments
      doc: Deployments that lack ready replicas, or whose rollout is stuck.
      needs: [Deployment]
      each: |
        resources('Deployment')
          | map({object: ., wanted: .spec.replicas ?? 1, ready: .status.readyReplicas ?? 0})
          | filter(.wanted > 0 and (.ready < .wanted or .object | condition('Progressing') == false))
      subject: .object | fullName()
      passIfEmpty: No Deployment lacks a replica or is stuck in a rollout
      outcomes:
        - fail:
            when: .object | condition('ReplicaFailure')
            messageExpression: >-
              "\(.ready) of \(.wanted) replicas are ready, and Pods cannot be created. Check quotas and admission
              policies: \((.object | conditionNamed('ReplicaFailure')).message)"
        - fail: &noneReady
            when: .ready == 0
            messageExpression: >-
              "0 of \(.wanted) replicas are ready. See what is reported of its Pods, or
              \(.object | kubectlFor("describe \(.object.kind | lower)"))"
        - fail:
            when: .object | condition('Progressing') == false
            messageExpression: >-
              "The rollout is stuck, with \(.ready) of \(.wanted) replicas ready. Mend the new Pods, or go back:
              \(.object | kubectlFor('rollout undo deployment'))"
        - warn: &someReady
            messageExpression: >-
              "Only \(.ready) of \(.wanted) replicas are ready. See what is reported of its Pods, or
              \(.object | kubectlFor("describe \(.object.kind | lower)"))"

    - name: statefulSetReplicas
      title: StatefulSets
      doc: StatefulSets that lack ready replicas.
      needs: [StatefulSet]
      each: |
        resources('StatefulSet')
          | map({object: ., wanted: .spec.replicas ?? 1, ready: .status.readyReplicas ?? 0})
          | filter(.ready < .wanted)
      subject: .object | fullName()
      passIfEmpty: No StatefulSet lacks a replica
      outcomes: [fail: *noneReady, warn: *someReady]

    - name: daemonSetReplicas
      title: DaemonSets
      doc: DaemonSets that are not ready on every node that they are meant for.
      needs: [DaemonSet]
      each: |
        resources('DaemonSet')
          | map({object: ., wanted: .status.desiredNumberScheduled ?? 0, ready: .status.numberReady ?? 0})
          | filter(.ready < .wanted)
      subject: .object | fullName()
      passIfEmpty: No DaemonSet lacks a ready Pod
      outcomes: [fail: *noneReady, warn: *someReady]

    - name: failedJobs
      title: Jobs
      doc: Jobs that gave up. Of a CronJob, only the latest run that ended counts.
      needs: [Job]
      each: |
        resources('Job') | filter(condition('Failed') or condition('Complete'))
          | groupBy(if controllerReference().kind == 'CronJob'
              then "\(.metadata.namespace) cronjob/\(controllerReference().name)" else fullName())
          | values | map(sort(time(.metadata.creationTimestamp)) | last)
          | filter(condition('Failed')) | map({job: ., failure: conditionNamed('Failed')})
      subject: .job | fullName()
      passIfEmpty: No Job has failed, or a later run has succeeded
      outcomes:
        - warn:
            messageExpression: >-
              "The Job failed (\(.failure.message ?? .failure.reason)). Read its log:
              kubectl -n \(.job.metadata.namespace) logs job/\(.job.metadata.name)"

    - name: exhaustedQuotas
      title: Quotas
      doc: ResourceQuotas that are nearly used up. One of zero forbids on purpose, and is left out.
      needs: [ResourceQuota]
      settings:
        - {name: share, type: number, default: 90%, doc: How much of a quota may be used.}
      each: |
        resources('ResourceQuota')
          | map(let used = .status.used;
              {name: fullName(), full: .status.hard | entries
                | filter(number(.value) > 0 and number(used[.key] ?? 0) / number(.value) > share)
                | map("\(.key) (\(used[.key]) of \(.value))")})
          | filter(.full | count > 0)
      subject: .name
      passIfEmpty: No quota is nearly used up
      outcomes:
        - warn:
            messageExpression: >-
              "Little or nothing is left of \(.full | listed()). What goes over is refused, even in a rollout:
              raise the quota or free some"

    - name: blockingBudgets
      title: Disruption budgets
      doc: PodDisruptionBudgets that would block the drain of a node.
      needs: [PodDisruptionBudget, Pod]
      each: |
        resources('PodDisruptionBudget') | filter((.status.disruptionsAllowed ?? 0) == 0)
          | map({name: fullName(), healthy: .status.currentHealthy ?? 0, expected: .status.expectedPods ?? 0,
                 allowed: conditionNamed('DisruptionAllowed'),
                 nodes: (let evictsUnready = .spec.unhealthyPodEvictionPolicy == 'AlwaysAllow'
                           or ((.status.desiredHealthy ?? 0) > 0 and (.status.currentHealthy ?? 0) >= .status.desiredHealthy);
                   podsOfBudget() | filter(condition('Ready') or not evictsUnready) | map("\(.spec.nodeName)") | unique)})
          | filter(.nodes | count > 0)
      subject: .name
      passIfEmpty: No disruption budget blocks a drain
      outcomes:
        - warn:
            when: .expected == 0 or .allowed.reason == 'SyncFailed'
            messageExpression: >-
              "It blocks a drain of \(.nodes | listed()), since its Pods could not be counted
              (\(.allowed.message ?? 'no reason is recorded')). Check that they have a controller with a scale"
        - warn:
            when: .healthy >= .expected
            messageExpression: >-
              "It allows no eviction even with \(.healthy) of \(.expected) Pods healthy, so a drain of
              \(.nodes | listed()) never ends. Add a replica, or loosen the budget"
        - warn:
            messageExpression: >-
              "It blocks a drain of \(.nodes | listed()) while only \(.healthy) of \(.expected) Pods are healthy.
              Mend those Pods first"

    - name: overlappingBudgets
      title: Overlapping budgets
      doc: Pods under more than one PodDisruptionBudget, which the API server refuses to evict.
      needs: [PodDisruptionBudget, Pod]
      each: |
        resources('PodDisruptionBudget')
          | map(let budget = .metadata.name; podsOfBudget() | map({pod: ., budget: budget})) | flatten
          | groupBy(.pod | fullName()) | values | filter(count() > 1)
          | map({workload: .[0].pod | workload(), budgets: map(.budget)}) | unique
      subject: .workload
      passIfEmpty: No Pod is under two disruption budgets
      outcomes:
        - warn:
            messageExpression: >-
              "Its Pods cannot be evicted, since the budgets \(.budgets | listed()) all select them. Keep one"
