{{- if not .Values.files.existingClaim }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "berth.metadata" (list . "files") | nindent 2 }}
  annotations:
    # It holds callers' files, so it outlives `helm uninstall`.
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteMany]
  {{- with .Values.files.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ .Values.files.size }} }
{{- end }}
