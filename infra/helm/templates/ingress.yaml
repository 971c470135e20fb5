{{- if .Values.ingress.enabled }}
{{- $url := urlParse .Values.publicUrl }}
{{- $host := lower $url.hostname }}
{{- $base := trimSuffix "/" $url.path }}
{{- $paths := dict $host (list "/") }}
{{- if $base }}
  {{- $own := list $base }}
  {{- range list "oauth-authorization-server" "openid-configuration" "oauth-protected-resource" }}
    {{- $own = append $own (print "/.well-known/" . $base) }}
  {{- end }}
  {{- $_ := set $paths $host $own }}
{{- end }}
{{- with .Values.functionsDomain }}
  {{- $_ := set $paths (print "*." .) (list "/") }}
{{- end }}
{{- $service := print (include "berth.name" .) "-gateway" }}
{{- /* ingress-nginx buffers requests, limits their size and cuts quiet streams unless it is told not to. */}}
{{- $streaming := dict
  "nginx.ingress.kubernetes.io/proxy-buffering" "off"
  "nginx.ingress.kubernetes.io/proxy-request-buffering" "off"
  "nginx.ingress.kubernetes.io/proxy-body-size" "0"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "3600"
  "nginx.ingress.kubernetes.io/proxy-send-timeout" "3600" }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "berth.metadata" (list . "gateway") | nindent 2 }}
  annotations:
    {{- mergeOverwrite $streaming .Values.ingress.annotations | toYaml | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - secretName: {{ quote . }}
      hosts: {{ keys $paths | sortAlpha | toJson }}
  {{- end }}
  rules:
    {{- range $name, $served := $paths }}
    - host: {{ quote $name }}
      http:
        paths:
          {{- if has "/" $served }}
          {{- /* An Ingress cannot refuse a path, and some controllers skip a Service that has no endpoints. */}}
          - path: /metrics
            pathType: Prefix
            backend: { service: { name: {{ $service }}, port: { name: closed } } }
          {{- end }}
          {{- range $served }}
          - path: {{ quote . }}
            {{- /* ingress-nginx refuses a dot in a Prefix. */}}
            pathType: {{ ternary "ImplementationSpecific" "Prefix" (contains "." .) }}
            backend: { service: { name: {{ $service }}, port: { name: http } } }
          {{- end }}
    {{- end }}
{{- end }}
