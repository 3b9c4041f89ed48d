apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-certificates
spec:
  functions:
    - name: expiring
      doc: >-
        Of a list of `{name, pem}`, those that are redacted or expire within this time, with the `certificate` that
        decides. A chain ends with the first of its certificates to expire, and a bundle of authorities with the last.
      params: [{name: within, type: duration}, {name: isChain, type: boolean}]
      body: |
        filter(.pem | isHidden() or length(.pem) > 0)
          | map({name: .name, certificate: if .pem | isHidden() then null
              else .pem | certificates | sort(.notAfter) | (if isChain then first() else last())})
          | filter(.certificate == null or .certificate.notAfter < now() + within)

  analyzers:
    - name: tlsCertificates
      title: TLS certificates
      doc: Certificates in TLS Secrets that expire soon. A support bundle has no Secrets, so this takes a live cluster.
      needs: [Secret]
      settings:
        - &within {name: within, type: duration, default: 21d, doc: How far ahead to look.}
      each: |
        resources('Secret') | filter(.type == 'kubernetes.io/tls')
          | map({name: fullName(), pem: .data['tls.crt']}) | expiring(within, true)
      subject: .name
      passIfEmpty: No certificate in a TLS Secret expires soon
      outcomes: &outcomes
        - warn:
            when: .certificate == null
            message: The certificate is redacted, so it was not checked
        - fail:
            when: .certificate.notAfter <= now()
            messageExpression: >-
              "The certificate expired at \(.certificate.notAfter), so clients refuse it. Renew it, and restart what
              uses it"
        - warn:
            messageExpression: >-
              "The certificate expires in \((.certificate.notAfter - now()) | spoken()), at \(.certificate.notAfter).
              Renew it, or check what should"

    - name: clusterAuthority
      title: Cluster CA
      doc: The authority by which Pods trust the API server, if it expires soon.
      needs: [ConfigMap]
      settings:
        - {name: within, type: duration, default: 90d, doc: How far ahead to look.}
      value: |
        let published = resources('ConfigMap') | filter(.metadata.name == 'kube-root-ca.crt') | map(.data['ca.crt'])
          | filter(exists());
        let readable = published | filter(not isHidden());
        {isReadable: readable | count > 0 and published | none(isHidden()),
         certificates: readable | unique | map({name: 'kube-root-ca.crt', pem: .}) | expiring(within, false)
           | map(.certificate)}
      outcomes:
        - fail:
            when: .certificates | count > 0
            messageExpression: >-
              "The authority in kube-root-ca.crt is valid until \(.certificates | min(.notAfter)). From then on no
              Pod or kubelet trusts the API server: rotate it"
        - warn:
            when: not .isReadable
            message: The ConfigMap kube-root-ca.crt is missing or redacted, so the authority was not checked
        - pass:
            message: The cluster's authority does not expire soon

    # `Cg==`, an empty line, is the usual stand-in until an injector fills in the authority.
    - name: conversionCertificates
      title: Conversion webhooks
      doc: The authorities of the conversion webhooks of CRDs, if they expire soon.
      needs: [CustomResourceDefinition]
      settings: [*within]
      each: |
        resources('CustomResourceDefinition')
          | map({name: .metadata.name,
                 pem: (.spec.conversion.webhook.clientConfig ?? .spec.conversion['webhookClientConfig']).caBundle})
          | filter(.pem == '***HIDDEN***' or .pem != 'Cg==') | expiring(within, false)
      subject: .name
      passIfEmpty: No authority of a conversion webhook expires soon
      outcomes: *outcomes
