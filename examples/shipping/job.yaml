# Runs a preflight inside the cluster, for an application in the namespace `shop`.
# kubectl ignores the annotations. In a chart's templates, they make it a hook that stops a release which fails.
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
data:
  preflight.yaml: |
    apiVersion: troubleshoot.sh/v1beta2
    kind: Preflight
    metadata:
      name: shop
    spec:
      analyzers:
        - clusterVersion:
            outcomes:
              - fail: { when: "< 1.28.0", message: Kubernetes 1.28 or later is needed }
              - pass: { message: Kubernetes is recent enough }
        - nodeResources:
            checkName: Memory
            outcomes:
              - fail: { when: sum(memoryCapacity) < 8Gi, message: The nodes need 8Gi of memory in all }
              - warn: { when: sum(memoryCapacity) < 16Gi, message: The shop is slow with under 16Gi of memory }
              - pass: { message: There is enough memory }
        - secret:
            namespace: shop
            secretName: database
            key: password
            outcomes:
              - fail: { message: The Secret `database` needs a password }
              - pass: { message: The database has a password }
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
rules:
  - { apiGroups: [""], resources: [nodes], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop-preflight }
subjects:
  - kind: ServiceAccount
    name: shop-preflight
    namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
rules:
  - { apiGroups: [""], resources: [secrets], resourceNames: [database], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: shop-preflight }
subjects:
  - kind: ServiceAccount
    name: shop-preflight
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shop-preflight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-weight: "1"
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 240
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: shop-preflight
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kwhen
          image: registry.example.com/kwhen:0.2.0
          # A warning goes to the log, and stops nothing. A failure does, and so does a check without its data.
          args: [analyze, /rules/preflight.yaml, --cluster, --allow-warnings]
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: rules, mountPath: /rules, readOnly: true }
      volumes:
        - name: rules
          configMap: { name: shop-preflight }
