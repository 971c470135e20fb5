apiVersion: v1
kind: Service
metadata:
  {{- include "berth.metadata" (list . "gateway") | nindent 2 }}
spec:
  selector:
    {{- include "berth.roleSelector" (list . "gateway") | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
    {{- if .Values.ingress.enabled }}
    - { name: closed, port: {{ include "berth.closedPort" . }} }
    {{- end }}
---
# Only for finding workers to scrape. Nodes find each other through Redis.
apiVersion: v1
kind: Service
metadata:
  {{- include "berth.metadata" (list . "worker") | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "berth.roleSelector" (list . "worker") | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.worker.port }}, targetPort: http }
