# These are risks and not faults, so each gives one warning for a namespace.
apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-practices
spec:
  functions:
    - name: ownContainers
      doc: A `{pod, container}` for each container of the active Pods outside these namespaces, but for static Pods.
      params: [{name: namespaces, type: list}]
      body: |
        activePods()
          | filter(.metadata.namespace not in namespaces and .metadata.annotations['kubernetes.io/config.mirror'] == null)
          | map(let pod = .; .spec.initContainers | concat(pod.spec.containers) | map({pod: pod, container: .}))
          | flatten

    - name: keepsRunning
      doc: Of a `{pod, container}`. It is false for an init container that is no sidecar.
      body: .container.restartPolicy == 'Always' or .container.name in .pod.spec.containers[*].name

    - name: byNamespace
      doc: A list of `{pod, container}` as one `{namespace, workloads, images}` for each namespace.
      body: |
        groupBy(.pod.metadata.namespace) | entries
          | map({namespace: .key, workloads: .value | map(.pod | workloadName()) | unique,
                 images: .value | map(.container.image) | filter(. != '***HIDDEN***') | unique})

  analyzers:
    - name: missingRequests
      title: Requests
      doc: Workloads with a container that requests no CPU or no memory.
      needs: [Pod]
      settings:
        - &systemNamespaces
          name: systemNamespaces
          type: list
          default: [kube-system, kube-public, kube-node-lease]
          doc: The namespaces to leave out.
      each: |
        ownContainers(systemNamespaces)
          | filter(keepsRunning() and (
              (.container.resources.requests.cpu ?? .pod.spec.resources.requests.cpu) == null
              or (.container.resources.requests.memory ?? .pod.spec.resources.requests.memory) == null))
          | byNamespace()
      subject: .namespace
      passIfEmpty: Outside the system namespaces, no container lacks a request for CPU or memory
      outcomes:
        - warn:
            messageExpression: >-
              "No request for CPU or for memory in \(.workloads | listed()). The scheduler reserves none, so nodes
              can be overfilled: set resources.requests"

    - name: missingLimits
      title: Memory limits
      doc: Workloads with a container that has no memory limit. CPU limits are often left out on purpose.
      needs: [Pod]
      settings: [*systemNamespaces]
      each: |
        ownContainers(systemNamespaces)
          | filter(keepsRunning() and (.container.resources.limits.memory ?? .pod.spec.resources.limits.memory) == null)
          | byNamespace()
      subject: .namespace
      passIfEmpty: Outside the system namespaces, no container lacks a memory limit
      outcomes:
        - warn:
            messageExpression: >-
              "No memory limit in \(.workloads | listed()). A leak can take the whole node: set resources.limits.memory"

    # A pattern reads the tag, since `image` refuses a name whose registry a redactor took out.
    - name: unpinnedImages
      title: Image tags
      doc: Images with no digest, and with no tag or the tag `latest`.
      needs: [Pod]
      settings: [*systemNamespaces]
      each: |
        ownContainers(systemNamespaces)
          | filter(.container.image | (. == '***HIDDEN***' or endsWith(':latest') or not matches(':[\w.-]+$')))
          | byNamespace()
      subject: .namespace
      passIfEmpty: Outside the system namespaces, no image lacks a fixed tag or a digest
      outcomes:
        - warn:
            when: .images | all(endsWith('***HIDDEN***'))
            messageExpression: >-
              "The image tags of \(.workloads | listed()) are redacted, so they were not checked"
        - warn:
            messageExpression: >-
              "\(.images | listed()) in \(.workloads | listed()) can change at any restart. Name a version or a digest"

    - name: privilegedWorkloads
      title: Privileges
      doc: Workloads with a privileged container, or in the process or IPC namespace of their node.
      needs: [Pod]
      settings: [*systemNamespaces]
      each: |
        ownContainers(systemNamespaces)
          | filter(.container.securityContext.privileged or .pod.spec.hostPID or .pod.spec.hostIPC)
          | byNamespace()
      subject: .namespace
      passIfEmpty: Outside the system namespaces, no workload is privileged
      outcomes:
        - warn:
            messageExpression: >-
              "privileged, hostPID or hostIPC is set in \(.workloads | listed()). If that is meant, as for storage
              or networking, add \(.namespace) to systemNamespaces"
