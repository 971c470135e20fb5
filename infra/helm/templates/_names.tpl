{{/* Short enough for a role's suffix. */}}
{{- define "berth.name" -}}
{{ ternary .Release.Name (print .Release.Name "-berth") (contains "berth" .Release.Name) | trunc 55 | trimSuffix "-" }}
{{- end }}

{{- define "berth.selector" -}}
app.kubernetes.io/name: berth
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* These two take the root and a role. */}}
{{- define "berth.roleSelector" -}}
{{ include "berth.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "berth.metadata" -}}
name: {{ include "berth.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "berth.roleSelector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* Nothing listens there. The ingress sends it what must not be public. */}}
{{- define "berth.closedPort" }}9{{ end }}
