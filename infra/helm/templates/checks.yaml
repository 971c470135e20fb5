{{- /* What the schema cannot say. */}}
{{- if hasKey .Values.settings "BERTH_LIMIT_DRAIN_MS" }}
{{- fail "settings.BERTH_LIMIT_DRAIN_MS: set drainMs instead, which the pods' grace period follows." }}
{{- end }}
{{- if and .Values.ingress.enabled (not .Values.trustedProxies) }}
{{- fail "trustedProxies: list the ingress controller's addresses, or every client would have its address." }}
{{- end }}
{{- if and .Values.serviceMonitor.enabled .Values.networkPolicy.enabled (not .Values.networkPolicy.monitoring) }}
{{- fail "networkPolicy.monitoring: name Prometheus's pods, or it cannot reach the workers." }}
{{- end }}
{{- range $role := list "gateway" "worker" }}
{{- $own := get $.Values $role }}
{{- if gt (int $own.autoscaling.minReplicas) (int $own.autoscaling.maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas: must not be above maxReplicas." $role) }}
{{- end }}
{{- if and $own.autoscaling.enabled (not (dig "requests" "cpu" "" $own.resources)) }}
{{- fail (printf "%s.resources.requests.cpu: set it, since autoscaling goes by a share of it." $role) }}
{{- end }}
{{- end }}
