apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-common
spec:
  functions:
    - name: isHidden
      doc: Whether a redactor took this text out, wholly or in part.
      body: . == '***HIDDEN***' or (exists() and contains('***HIDDEN***'))

    - name: fullName
      doc: An object's namespace and name, as `shop/web`.
      body: '"\(.metadata.namespace)/\(.metadata.name)"'

    - name: counted
      doc: A number with its noun, as `1 Pod` or `3 Pods`.
      input: number
      params: [{name: noun, type: text}]
      body: >-
        "\(.) \(noun)\(if . == 1 then '' else 's')"

    - name: listed
      doc: The first five of some names, and how many more there are.
      body: >-
        "\(take(5) | join(', '))\(if count() > 5 then " and \(count() - 5) more" else '')"

    - name: spoken
      doc: A duration in its largest unit, as `3 days`.
      input: duration
      body: >-
        if . >= 2d then floor(. / 1d) | counted('day')
        else if . >= 2h then floor(. / 1h) | counted('hour')
        else floor(. / 1min) | counted('minute')

    - name: conditionNamed
      doc: The whole of an object's condition, with its reason and message, or null.
      params: [{name: wanted, type: text}]
      body: .status.conditions | find(.type == wanted)

    - name: controllerReference
      doc: The reference to the object that controls this one, or null. Unlike `owner`, it needs no other kind.
      body: .metadata.ownerReferences | find(.controller)

    - name: workloadName
      doc: What a Pod belongs to, as kubectl names it (`deployment/web`). A static or a bare Pod stands for itself.
      input: Pod
      body: |
        let controller = controllerReference();
        let hash = .metadata.labels['pod-template-hash'];
        if controller == null or controller.kind == 'Node' then "pod/\(.metadata.name)"
        else if controller.kind == 'ReplicaSet' and hash != null
          then "deployment/\(controller.name | replace("-\(hash)", ''))"
        else "\(controller.kind | lower)/\(controller.name)"

    - name: workload
      doc: The same with its namespace, as `deployment/web in shop`.
      input: Pod
      body: '"\(workloadName()) in \(.metadata.namespace)"'

    - name: unfinishedPods
      doc: The Pods that have neither succeeded nor failed.
      body: resources('Pod') | filter(.status.phase not in ['Succeeded', 'Failed'])

    - name: activePods
      doc: The Pods that are neither finished nor being deleted.
      body: unfinishedPods() | filter(.metadata.deletionTimestamp == null)

    - name: kubectlFor
      doc: The kubectl command with this verb for a namespaced object.
      params: [{name: verb, type: text}]
      body: '"kubectl -n \(.metadata.namespace) \(verb) \(.metadata.name)"'

    - name: lastWarning
      doc: The message of the latest warning event about an object, or null.
      body: |
        let object = .;
        resources('Event')
          | filter(.involvedObject.name == object.metadata.name
              and .involvedObject.namespace == object.metadata.namespace
              and .involvedObject.kind == object.kind
              and .involvedObject.uid == object.metadata.uid
              and .type == 'Warning')
          | sort(time(.series.lastObservedTime ?? .lastTimestamp ?? .eventTime ?? .metadata.creationTimestamp))
          | last | .message

    - name: serverVersion
      doc: The version of the API server.
      body: file('cluster-info/cluster_version.json') | fromJson | .string | version
