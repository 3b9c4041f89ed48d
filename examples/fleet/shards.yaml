# Compares two specs on all bundles, in three shards. docs/fleet.md has the steps.
# The claim `bundles` and the ConfigMap `fleet-specs` are yours to make.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: fleet-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 1Gi }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fleet-shards
spec:
  completionMode: Indexed
  # The same number as in `--shard` below.
  completions: 3
  parallelism: 3
  backoffLimitPerIndex: 3
  # Two Pods must not write one file at the same time.
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      # The specs or the stored file cannot be used, and another try would not help.
      - action: FailJob
        onExitCodes: { operator: In, values: [2] }
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kwhen
          image: registry.example.com/kwhen:0.2.0
          # The Job sets JOB_COMPLETION_INDEX, and Kubernetes puts it into the arguments.
          args:
            - fleet
            - /specs/preflight.yaml
            - --baseline=/specs/released.yaml
            - --sources=/bundles
            - --shard=$(JOB_COMPLETION_INDEX)/3
            - --resume=/results/$(JOB_COMPLETION_INDEX).jsonl
            - --jobs=2
            - --exit-zero
          resources:
            requests: { cpu: "2", memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: specs, mountPath: /specs, readOnly: true }
            - { name: bundles, mountPath: /bundles, readOnly: true }
            - { name: results, mountPath: /results, subPath: shards }
      volumes:
        - name: specs
          configMap: { name: fleet-specs }
        - name: bundles
          persistentVolumeClaim: { claimName: bundles, readOnly: true }
        - name: results
          persistentVolumeClaim: { claimName: fleet-results }
