apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-nodes
spec:
  functions:
    - name: podAmount
      doc: >-
        A Pod's `requests` or `limits` of a resource, as the scheduler counts them: its own, or else the most that its
        containers take at one time, plus its overhead. An init container runs beside the sidecars listed before it.
      input: Pod
      params: [{name: side, type: text}, {name: resourceName, type: text}]
      body: |
        let amount() = number(.resources[side][resourceName] ?? 0);
        let inits = .spec.initContainers;
        let sidecars() = filter(.restartPolicy == 'Always');
        let sidecarsBefore(name) = inits | takeWhile(.name != name) | sidecars();
        let starting = inits | map(amount() + sidecarsBefore(.name) | sum(amount()));
        let running = .spec.containers | concat(inits | sidecars()) | sum(amount());
        number(.spec.resources[side][resourceName] ?? (starting + [running]) | max) + number(.spec.overhead[resourceName] ?? 0)

    - name: percent
      doc: A share, as `95%`.
      input: number
      body: '"\(round(. * 100))%"'

  analyzers:
    - name: nodeReadiness
      title: Nodes
      doc: Nodes that are not ready, or are cordoned.
      needs: [Node]
      each: |
        resources('Node') | filter(not condition('Ready') or .spec.unschedulable)
          | map({name: .metadata.name, isReady: condition('Ready'), ready: conditionNamed('Ready')})
      subject: .name
      passIfEmpty: No node is unready or cordoned
      outcomes:
        - fail:
            when: .isReady == null
            message: Its kubelet does not report. Check that the machine is up, and reaches the API server
        - fail:
            when: not .isReady
            messageExpression: >-
              "It is not ready (\(.ready.message ?? .ready.reason)). Read the kubelet's log on it"
        - warn:
            messageExpression: >-
              "It is cordoned, and takes no new Pods. If no work on it is under way: kubectl uncordon \(.name)"

    - name: nodePressure
      title: Node pressure
      doc: Nodes that are short of memory, disk or process IDs, or have no network.
      needs: [Node]
      each: |
        let advice = {
          MemoryPressure: 'It is short of memory, and evicts Pods. Look for Pods that use more than they request',
          DiskPressure: 'It is short of disk or inodes, and evicts Pods. Look at images, logs and emptyDir volumes',
          PIDPressure: 'It is short of process IDs, and evicts Pods. Look for a container that leaks processes',
          NetworkUnavailable: 'Its network is not set up. Look at the Pod of the network plugin on it'
        };
        resources('Node')
          | map(let name = .metadata.name;
              .status.conditions | filter(.type in advice and .status == 'True') | map({name: name, advice: advice[.type]}))
          | flatten
      subject: .name
      passIfEmpty: No node reports pressure
      outcomes:
        - fail:
            messageExpression: .advice

    - name: nodeCommitment
      title: Node capacity
      doc: Nodes that are nearly full, or whose Pods may use far more memory than there is.
      needs: [Node, Pod]
      settings:
        - {name: requested, type: number, default: 90%, doc: "How much of a node's CPU, memory and Pods may be taken."}
        - {name: memoryLimits, type: number, default: 150%, doc: "How much of its memory the limits may add up to."}
      each: |
        let placed = unfinishedPods() | filter(not .spec.nodeName | isHidden());
        resources('Node')
          | map(let node = .;
              let pods = if .metadata.name | isHidden() then [] else placed | filter(.spec.nodeName == node.metadata.name);
              let share(name, taken) = (let room = number(node.status.allocatable[name] ?? 0); if room > 0 then taken / room else 0);
              {name: .metadata.name,
               limits: share('memory', pods | sum(podAmount('limits', 'memory'))),
               full: {CPU: share('cpu', pods | sum(podAmount('requests', 'cpu'))),
                      memory: share('memory', pods | sum(podAmount('requests', 'memory'))),
                      'room for Pods': share('pods', pods | count)}
                 | entries | filter(.value > requested) | map("\(.value | percent()) of its \(.key)")})
          | filter(.name | isHidden() or .full | count > 0 or .limits > memoryLimits)
      subject: .name
      passIfEmpty: No node is nearly full or overcommitted
      outcomes:
        - warn:
            when: .name | isHidden()
            message: The name of this node is redacted, so its Pods could not be added up
        - warn:
            when: .full | count > 0
            messageExpression: >-
              "Its Pods request \(.full | join(' and ')), so new ones may not fit. Add a node, or lower requests:
              kubectl describe node \(.name)"
        - warn:
            messageExpression: >-
              "The memory limits of its Pods add up to \(.limits | percent()) of what it has, so Pods may be killed
              under load. Bring limits nearer to requests: kubectl describe node \(.name)"

    # https://kubernetes.io/releases/version-skew-policy/#kubelet
    - name: kubeletSkew
      title: Version skew
      doc: Kubelets that are newer than the API server, or too far behind it.
      needs: [Node, cluster-info/cluster_version.json]
      each: |
        resources('Node') | groupBy(.status.nodeInfo.kubeletVersion) | entries
          | map({kubelet: .key, nodes: .value[*].metadata.name | listed(),
                 behind: serverVersion().minor - version(.key).minor,
                 allowed: if version(.key).minor < 25 then 2 else 3})
          | filter(.behind < 0 or .behind >= .allowed)
      subject: '"kubelet \(.kubelet)"'
      passIfEmpty: No kubelet is ahead of the API server, or far behind it
      outcomes:
        - fail:
            when: .behind < 0
            messageExpression: >-
              "It is newer than the API server (\(serverVersion())) on \(.nodes). Upgrade the control plane first"
        - fail:
            when: .behind > .allowed
            messageExpression: >-
              "It is \(.behind) releases behind the API server (\(serverVersion())), and \(.allowed) are supported.
              Upgrade \(.nodes)"
        - warn:
            messageExpression: >-
              "It is \(.behind) releases behind the API server (\(serverVersion())), the most that is supported.
              Upgrade \(.nodes) before the control plane"
