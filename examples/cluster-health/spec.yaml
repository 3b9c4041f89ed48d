apiVersion: troubleshoot.sh/v1beta2
kind: Analyzer
metadata:
  name: cluster-health
spec:
  analyzers:
    # library/nodes.yaml
    - nodeReadiness: {}
    - nodePressure: {}
    - nodeCommitment: {}
    - kubeletSkew: {}
    # library/pods.yaml
    - crashLoops: {}
    - oomKills: {}
    - frequentRestarts: {}
    - imagePulls: {}
    - unscheduledPods: {}
    - stuckPods: {}
    - unreadyPods: {}
    - terminatingPods: {}
    - evictedPods: {}
    # library/workloads.yaml
    - deploymentReplicas: {}
    - statefulSetReplicas: {}
    - daemonSetReplicas: {}
    - failedJobs: {}
    - exhaustedQuotas: {}
    - blockingBudgets: {}
    - overlappingBudgets: {}
    # library/network.yaml
    - servicesWithoutPods: {}
    - pendingLoadBalancers: {}
    - ingressBackends: {}
    # library/storage.yaml
    - unboundClaims: {}
    - failedVolumes: {}
    # library/certificates.yaml
    - tlsCertificates: {}
    - clusterAuthority: {}
    - conversionCertificates: {}
    # library/upgrades.yaml
    - removedApis: {}
    - removedApisInUse: {}
    # library/practices.yaml
    - missingRequests: {}
    - missingLimits: {}
    - unpinnedImages: {}
    - privilegedWorkloads: {}
