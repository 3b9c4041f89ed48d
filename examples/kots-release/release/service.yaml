# The application's own templates need not be YAML, and are skipped.
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports: [{port: 80}]
repl{{- if IsKurl }}
  type: NodePort
repl{{- end }}
