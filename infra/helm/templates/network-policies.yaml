{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- range $role := list "gateway" "worker" }}
{{- $port := (get $.Values $role).port }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "berth.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "berth.roleSelector" (list $ $role) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- if eq $role "gateway" }}
    # The closed port too, so that a request for it is refused at once.
    - ports: [{ port: {{ $port }} }, { port: {{ include "berth.closedPort" $ }} }]
      {{- with $policy.clients }}
      from: {{ toJson . }}
      {{- end }}
    {{- else }}
    - ports: [{ port: {{ $port }} }]
      from:
        - podSelector:
            matchLabels:
              {{- include "berth.selector" $ | nindent 14 }}
    {{- end }}
    {{- with $policy.monitoring }}
    - ports: [{ port: {{ $port }} }]
      from: {{ toJson . }}
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports: [{ port: {{ $.Values.worker.port }} }]
      to:
        - podSelector:
            matchLabels:
              {{- include "berth.roleSelector" (list $ "worker") | nindent 14 }}
    {{- with $policy.egress }}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    # All but where clouds serve their nodes' credentials.
    - to:
        - namespaceSelector: {}
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
        - ipBlock: { cidr: '::/0', except: ['fe80::/10', 'fd00:ec2::/32'] }
    {{- end }}
{{- end }}
{{- end }}
