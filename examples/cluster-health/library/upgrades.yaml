apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-upgrades
spec:
  functions:
    # https://kubernetes.io/docs/reference/using-api/deprecation-guide/
    - name: apiRemovals
      doc: The APIs that Kubernetes removed from 1.22 to 1.32, by minor release.
      body: |
        [
          {minor: 22, api: 'admissionregistration.k8s.io/v1beta1', kinds: ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration']},
          {minor: 22, api: 'apiextensions.k8s.io/v1beta1', kinds: ['CustomResourceDefinition']},
          {minor: 22, api: 'apiregistration.k8s.io/v1beta1', kinds: ['APIService']},
          {minor: 22, api: 'authentication.k8s.io/v1beta1', kinds: ['TokenReview']},
          {minor: 22, api: 'authorization.k8s.io/v1beta1', kinds: ['SubjectAccessReview', 'LocalSubjectAccessReview', 'SelfSubjectAccessReview', 'SelfSubjectRulesReview']},
          {minor: 22, api: 'certificates.k8s.io/v1beta1', kinds: ['CertificateSigningRequest']},
          {minor: 22, api: 'coordination.k8s.io/v1beta1', kinds: ['Lease']},
          {minor: 22, api: 'extensions/v1beta1', kinds: ['Ingress']},
          {minor: 22, api: 'networking.k8s.io/v1beta1', kinds: ['Ingress', 'IngressClass']},
          {minor: 22, api: 'rbac.authorization.k8s.io/v1beta1', kinds: ['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding']},
          {minor: 22, api: 'scheduling.k8s.io/v1beta1', kinds: ['PriorityClass']},
          {minor: 22, api: 'storage.k8s.io/v1beta1', kinds: ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment']},
          {minor: 25, api: 'autoscaling/v2beta1', kinds: ['HorizontalPodAutoscaler']},
          {minor: 25, api: 'batch/v1beta1', kinds: ['CronJob']},
          {minor: 25, api: 'discovery.k8s.io/v1beta1', kinds: ['EndpointSlice']},
          {minor: 25, api: 'events.k8s.io/v1beta1', kinds: ['Event']},
          {minor: 25, api: 'node.k8s.io/v1beta1', kinds: ['RuntimeClass']},
          {minor: 25, api: 'policy/v1beta1', kinds: ['PodDisruptionBudget', 'PodSecurityPolicy']},
          {minor: 26, api: 'autoscaling/v2beta2', kinds: ['HorizontalPodAutoscaler']},
          {minor: 26, api: 'flowcontrol.apiserver.k8s.io/v1beta1', kinds: ['FlowSchema', 'PriorityLevelConfiguration']},
          {minor: 27, api: 'storage.k8s.io/v1beta1', kinds: ['CSIStorageCapacity']},
          {minor: 29, api: 'flowcontrol.apiserver.k8s.io/v1beta2', kinds: ['FlowSchema', 'PriorityLevelConfiguration']},
          {minor: 32, api: 'flowcontrol.apiserver.k8s.io/v1beta3', kinds: ['FlowSchema', 'PriorityLevelConfiguration']}
        ]

    - name: removalsUpTo
      doc: The removals between the server's release and this one, or else the next.
      params: [{name: target}]
      body: |
        let current = serverVersion().minor;
        let goal = if target == null then current + 1 else version(target).minor;
        apiRemovals() | filter(.minor > current and .minor <= goal)

  analyzers:
    - name: removedApis
      title: Removed APIs
      doc: APIs that the cluster serves and the next release removes. A bundle does not show who calls them.
      needs: [cluster-info/cluster_version.json, cluster-resources/resources.json]
      settings:
        - &target {name: target, type: version, default: null, doc: "The release to upgrade to, if not the next."}
      value: |
        let goal = if target == null then serverVersion().minor + 1 else version(target).minor;
        let isListed = serverVersion().minor >= 16 and goal <= apiRemovals() | max(.minor);
        {release: "1.\(goal)", isListed: isListed,
         served: removalsUpTo(target) | filter(let api = .api; .kinds | any(serves(api, .))) | map(.api) | unique,
         unstable: if isListed then [] else file('cluster-resources/resources.json') | fromJson | map(.groupVersion)
           | filter(matches('^([a-z]+|[a-z]+(\.apiserver|\.authorization)?\.k8s\.io)/v\d+(alpha|beta)') and not startsWith('metrics.'))}
      outcomes:
        - warn:
            when: .served | count > 0
            messageExpression: >-
              "An upgrade to \(.release) removes kinds from \(.served | join(', ')). Before it, see who calls them:
              kubectl get --raw /metrics | grep apiserver_requested_deprecated_apis"
        - warn:
            when: .unstable | count > 0
            messageExpression: >-
              "This library does not know what \(.release) removes. Look in its release notes for
              \(.unstable | join(', ')), which the cluster serves and are not stable"
        - pass:
            messageExpression: '"An upgrade to \(.release) removes no built-in API that the cluster serves"'

    - name: removedApisInUse
      title: Removed APIs in use
      doc: CronJobs, Ingresses, CRDs and StorageClasses that were written through an API that the next release removes.
      needs: [CronJob, Ingress, CustomResourceDefinition, StorageClass, cluster-info/cluster_version.json]
      settings: [*target]
      each: |
        let objects = [resources('CronJob'), resources('Ingress'), resources('CustomResourceDefinition'), resources('StorageClass')] | flatten;
        let writtenThrough(api) = api in .metadata.managedFields[*].apiVersion
          or (.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'] ?? '')
            | (. != '***HIDDEN***' and startsWith("{\"apiVersion\":\"\(api)\""));
        removalsUpTo(target)
          | map(let removal = .;
              {api: .api, minor: .minor, objects: objects | filter(.kind in removal.kinds and writtenThrough(removal.api))
                | map("\(.kind) \(if .metadata.namespace == null then .metadata.name else fullName())")})
          | filter(.objects | count > 0)
      subject: .api
      passIfEmpty: No CronJob, Ingress, CRD or StorageClass records a write through an API that is about to go
      outcomes:
        - warn:
            messageExpression: >-
              "1.\(.minor) removes it, and it was used to write \(.objects | listed()). Move their manifests or charts
              to the stable API before the upgrade"
