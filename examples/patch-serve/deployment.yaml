# It needs cert-manager, and a ConfigMap `kwhen-patches` that holds the PatchSets.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kwhen
  namespace: kwhen-system
spec:
  replicas: 2
  selector:
    matchLabels: { app: kwhen }
  template:
    metadata:
      labels: { app: kwhen }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kwhen
          image: registry.example.com/kwhen:0.2.0
          args: [serve, /patches, --host=0.0.0.0, --tls-cert=/tls/tls.crt, --tls-key=/tls/tls.key]
          ports:
            - { name: https, containerPort: 9443 }
          readinessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
          livenessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 50m, memory: 256Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: patches, mountPath: /patches, readOnly: true }
            - { name: tls, mountPath: /tls, readOnly: true }
      volumes:
        - name: patches
          configMap: { name: kwhen-patches }
        - name: tls
          secret: { secretName: kwhen-tls }
---
apiVersion: v1
kind: Service
metadata:
  name: kwhen
  namespace: kwhen-system
spec:
  selector: { app: kwhen }
  ports:
    - { port: 443, targetPort: https }
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: kwhen
  namespace: kwhen-system
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: kwhen
  namespace: kwhen-system
spec:
  secretName: kwhen-tls
  dnsNames: [kwhen.kwhen-system.svc]
  issuerRef: { kind: Issuer, name: kwhen }
