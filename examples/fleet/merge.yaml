# Joins what the Job of shards.yaml stored. The report is its log, and it fails if a verdict changes.
apiVersion: batch/v1
kind: Job
metadata:
  name: fleet-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kwhen
          image: registry.example.com/kwhen:0.2.0
          args: [fleet, --merge=/results, --output=markdown]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: results, mountPath: /results, subPath: shards, readOnly: true }
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: fleet-results, readOnly: true }
