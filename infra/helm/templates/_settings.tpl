{{/* A container's `env`. Takes the root and a role. */}}
{{- define "berth.settings" -}}
{{- $role := last . }}
{{- $values := (first .).Values }}
{{- $port := (get $values $role).port }}
{{- $isIPv6 := eq $values.ipFamily "IPv6" }}
{{- $settings := dict
  "BERTH_HOST" (ternary "::" "0.0.0.0" $isIPv6)
  "BERTH_PORT" $port
  "BERTH_PUBLIC_URL" $values.publicUrl
  "BERTH_FUNCTIONS_DOMAIN" $values.functionsDomain
  "BERTH_DATA_DIR" "/data"
  "BERTH_SANDBOX" "strict"
  "BERTH_LIMIT_DRAIN_MS" $values.drainMs
  "HTTPS_PROXY" $values.proxy.https
  "HTTP_PROXY" $values.proxy.http
  "NO_PROXY" (join "," $values.proxy.except) }}
{{- if eq $role "gateway" }}
  {{- $_ := set $settings "BERTH_STOP_NOTICE_MS" $values.stopNoticeMs }}
  {{- $_ := set $settings "BERTH_TRUSTED_PROXIES" (join "," $values.trustedProxies) }}
{{- else }}
  {{- $_ := set $settings "BERTH_FILES_DIR" "/files" }}
{{- end }}
{{- if $values.authorities.configMap }}
  {{- $_ := set $settings "NODE_EXTRA_CA_CERTS" (print "/authorities/" $values.authorities.key) }}
{{- end }}
{{- if $values.otel.endpoint }}
  {{- $_ := set $settings "OTEL_EXPORTER_OTLP_ENDPOINT" $values.otel.endpoint }}
  {{- $_ := set $settings "OTEL_EXPORTER_OTLP_PROTOCOL" $values.otel.protocol }}
  {{- $_ := set $settings "OTEL_SERVICE_NAME" $values.otel.serviceName }}
  {{- $_ := set $settings "OTEL_TRACES_SAMPLER" "traceidratio" }}
  {{- $_ := set $settings "OTEL_TRACES_SAMPLER_ARG" $values.otel.ratio }}
{{- end -}}
- name: POD_NAME
  valueFrom: { fieldRef: { fieldPath: metadata.name } }
{{- if eq $role "worker" }}
- name: POD_IP
  valueFrom: { fieldRef: { fieldPath: status.podIP } }
- name: BERTH_WORKER_URL
  value: http://{{ ternary "[$(POD_IP)]" "$(POD_IP)" $isIPv6 }}:{{ $port }}
{{- end }}
{{- if $values.otel.endpoint }}
- name: OTEL_RESOURCE_ATTRIBUTES
  value: "k8s.pod.name=$(POD_NAME),k8s.namespace.name={{ (first .).Release.Namespace }}
    {{- range $key, $value := $values.otel.attributes }},{{ urlquery $key }}={{ urlquery $value | replace "+" "%20" }}{{ end }}"
{{- end }}
{{- /* Named one by one, so that a pod whose Secret lacks one does not start on storage of its own. */}}
{{- range list "DATABASE_URL" "REDIS_URL" "BERTH_MASTER_KEY" }}
- name: {{ . }}
  valueFrom: { secretKeyRef: { name: {{ quote $values.existingSecret }}, key: {{ . }} } }
{{- end }}
{{- range $name, $value := merge $settings $values.settings }}
{{- /* As JSON, since Helm would write a large number with an exponent. */}}
{{- with ternary $value (toJson $value) (kindIs "string" $value) }}
- name: {{ $name }}
  value: {{ replace "$" "$$" . | quote }}
{{- end }}
{{- end }}
{{- end }}
