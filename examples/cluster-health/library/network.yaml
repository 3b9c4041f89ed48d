apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-network
spec:
  functions:
    - name: isScaledToZero
      doc: Whether a Service selects Deployments or StatefulSets, and none of them wants a replica.
      input: Service
      body: |
        let service = .;
        let replicas = resources('Deployment') | concat(resources('StatefulSet'))
          | filter(.metadata.namespace == service.metadata.namespace and .spec.template | matchesLabels(service.spec.selector))
          | map(.spec.replicas ?? 1);
        replicas | max == 0

  analyzers:
    - name: servicesWithoutPods
      title: Services
      doc: Services that select no ready Pod. Those without a selector, or of a workload scaled to 0, are left out.
      needs: [Service, Pod, Deployment, StatefulSet]
      each: |
        resources('Service') | filter(length(.spec.selector) > 0 and .spec.type != 'ExternalName')
          | map(let service = .;
              {service: service, pods: resources('Pod') | filter(.metadata.namespace == service.metadata.namespace
                and matchesLabels(service.spec.selector)
                and .status.phase not in ['Succeeded', 'Failed'] and .metadata.deletionTimestamp == null)})
          | filter(let takesUnready = .service.spec.publishNotReadyAddresses;
              .pods | none(condition('Ready') or (takesUnready and .status.podIP != null)))
          | filter(.pods | count > 0 or not .service | isScaledToZero())
      subject: .service | fullName()
      passIfEmpty: No Service lacks a ready Pod
      outcomes:
        - fail:
            when: .pods | count > 0
            messageExpression: >-
              "It selects \(.pods | count | counted('Pod')) and none is ready, so connections to it fail.
              Look at \(.pods | map(workloadName()) | unique | listed())"
        - warn:
            messageExpression: >-
              "No Pod has the labels \(.service.spec.selector | entries | map("\(.key)=\(.value)") | join(',')).
              Compare them with those of the workload, or delete the Service if it is left over"

    - name: pendingLoadBalancers
      title: Load balancers
      doc: Services of type LoadBalancer that have no address.
      needs: [Service]
      settings:
        - {name: grace, type: duration, default: 5min, doc: How long this may last before it is reported.}
      each: |
        resources('Service')
          | filter(.spec.type == 'LoadBalancer' and length(.status.loadBalancer.ingress) + length(.spec.externalIPs) == 0
              and age(.metadata.creationTimestamp) > grace)
          | map({service: .})
      subject: .service | fullName()
      passIfEmpty: No load balancer has waited long for an address
      outcomes:
        - warn:
            messageExpression: >-
              "It has no external address. Check that the cluster has a load balancer controller:
              \(.service | kubectlFor('describe service'))"

    # The names in brackets are those of Ingress before networking.k8s.io/v1. The port `use-annotation` marks an
    # action of the AWS load balancer controller, which is no Service.
    - name: ingressBackends
      title: Ingresses
      doc: Ingresses that route to a Service that does not exist.
      needs: [Ingress, Service]
      each: |
        resources('Ingress')
          | map(let namespace = .metadata.namespace;
              {name: fullName(), missing: ([.spec.defaultBackend, .spec['backend']] + .spec.rules[*].http.paths[*].backend)
                | filter((.service.port.name ?? .['servicePort']) != 'use-annotation')
                | map(.service.name ?? .['serviceName']) | filter(exists()) | unique
                | filter(let name = .;
                    resources('Service') | none(.metadata.namespace == namespace and .metadata.name == name))})
          | filter(.missing | count > 0)
      subject: .name
      passIfEmpty: No Ingress routes to a missing Service
      outcomes:
        - fail:
            messageExpression: >-
              "It routes to \(.missing | listed()), and its namespace has no such Service. Create it, or mend the name"
