apiVersion: kwhen/v1
kind: RuleLibrary
metadata:
  name: cluster-health-storage
spec:
  functions:
    - name: hasConsumer
      doc: Whether an active Pod mounts a claim, or the claim is a Pod's ephemeral volume.
      input: PersistentVolumeClaim
      body: |
        let claim = .;
        controllerReference().kind == 'Pod' or activePods() | any(.metadata.namespace == claim.metadata.namespace
          and claim.metadata.name in .spec.volumes[*].persistentVolumeClaim.claimName)

  analyzers:
    - name: unboundClaims
      title: Volume claims
      doc: PersistentVolumeClaims without a volume. Those that wait for their first consumer are left out.
      needs: [PersistentVolumeClaim, StorageClass, Pod, Event]
      settings:
        - {name: grace, type: duration, default: 5min, doc: How long this may last before it is reported.}
      each: |
        resources('PersistentVolumeClaim')
          | filter(.status.phase != 'Bound' and age(.metadata.creationTimestamp) > grace)
          | map(let name = .metadata.annotations['volume.beta.kubernetes.io/storage-class'] ?? .spec.storageClassName ?? '';
              {claim: ., className: name, class: resources('StorageClass') | find(.metadata.name == name)})
          | filter(.claim.status.phase == 'Lost' or .class.volumeBindingMode != 'WaitForFirstConsumer'
              or .claim | hasConsumer())
      subject: .claim | fullName()
      passIfEmpty: No claim has waited long for a volume
      outcomes:
        - fail:
            when: .claim.status.phase == 'Lost'
            messageExpression: >-
              "It has lost its volume \(.claim.spec.volumeName). Restore the PersistentVolume, or the data from a backup"
        - fail:
            when: .className == ''
            message: It names no StorageClass, and no volume fits it. Name a class, or create a PersistentVolume for it
        - fail:
            when: .class == null
            messageExpression: >-
              "Its StorageClass \(.className) does not exist. The cluster has:
              \(if resources('StorageClass') | count == 0 then 'none' else resources('StorageClass')[*].metadata.name | listed())"
        - fail:
            messageExpression: >-
              "It has had no volume for \(age(.claim.metadata.creationTimestamp) | spoken())
              (\(.claim | lastWarning() ?? 'no reason is recorded')). Check the provisioner \(.class.provisioner)"

    - name: failedVolumes
      title: Volumes
      doc: PersistentVolumes that could not be reclaimed.
      needs: [PersistentVolume]
      each: "resources('PersistentVolume') | filter(.status.phase == 'Failed') | map({volume: .})"
      subject: .volume.metadata.name
      passIfEmpty: No volume has failed
      outcomes:
        - warn:
            messageExpression: >-
              "It could not be reclaimed (\(.volume.status.message ?? 'no reason is recorded')).
              Free its storage by hand, and delete it"
