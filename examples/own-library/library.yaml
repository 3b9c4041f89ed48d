apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: shop
spec:
  functions:
    - name: unpinned
      doc: The names of the containers whose image has the tag `latest`, or none.
      input: Deployment
      body: containers() | filter((.image | image).tag == 'latest') | map(.name)
  analyzers:
    - name: pinnedImages
      doc: Every Deployment names the versions that it runs.
      title: Pinned images
      needs: [Deployment]
      each: resources('Deployment') | filter(unpinned() | count > 0)
      passIfEmpty: Every image has a version
      outcomes:
        - warn:
            messageExpression: '"Give \(unpinned() | join(", ")) a version"'
    - name: kubelets
      doc: Judges the kubelet of each node.
      settings:
        - name: least
          type: version
          doc: The oldest release that is supported.
      each: resources('Node')
      subject: '"kubelet of \(.metadata.name)"'
      outcomes:
        - fail:
            when: .status.nodeInfo.kubeletVersion < least
            messageExpression: '"\(.status.nodeInfo.kubeletVersion) is older than \(least)"'
        - pass:
            message: It is supported
