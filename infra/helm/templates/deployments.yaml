{{- range $role := list "gateway" "worker" }}
{{- $own := get $.Values $role }}
{{- $isWorker := eq $role "worker" }}
{{- $scope := list $ $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "berth.metadata" $scope | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  # Long enough for the other nodes to link to a new worker before an old one goes.
  minReadySeconds: 5
  selector:
    matchLabels:
      {{- include "berth.roleSelector" $scope | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "berth.roleSelector" $scope | nindent 8 }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      # The notice, the drain, and 15 s to store what is left.
      terminationGracePeriodSeconds: {{ div (add (ternary 0 $.Values.stopNoticeMs $isWorker) $.Values.drainMs 15999) 1000 }}
      automountServiceAccountToken: false
      # A Service named berth would otherwise set BERTH_PORT.
      enableServiceLinks: false
      # The pod's pause process then reaps orphans, which Node does not.
      shareProcessNamespace: true
      {{- if and $isWorker (eq $own.access "userNamespace") }}
      hostUsers: false
      {{- end }}
      {{- with $own.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      affinity: {{ toJson $own.affinity }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "berth.roleSelector" $scope | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ $role }}
          image: {{ print $.Values.image.repository ":" ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [start, --role, {{ $role }}]
          envFrom:
            - secretRef: { name: {{ quote $.Values.existingSecret }} }
          env:
            {{- include "berth.settings" $scope | nindent 12 }}
          ports:
            - { name: http, containerPort: {{ $own.port }} }
          # Ten minutes, for migrations.
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            {{- /* /readyz would take every gateway away while Redis is, though most calls do without it. */}}
            httpGet: { path: {{ ternary "/readyz" "/healthz" $isWorker }}, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson $own.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            {{- if and $isWorker (eq $own.access "privileged") }}
            privileged: true
            {{- else }}
            allowPrivilegeEscalation: false
            {{- end }}
            {{- if $isWorker }}
            seccompProfile: {{ toJson $own.seccompProfile }}
            appArmorProfile: {{ toJson $own.appArmorProfile }}
            {{- if eq $own.access "userNamespace" }}
            # The kernel mounts no new /proc while parts of the container's are masked.
            procMount: Unmasked
            {{- end }}
            {{- end }}
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
            - { name: home, mountPath: /home/node }
            {{- if $isWorker }}
            - { name: files, mountPath: /files }
            {{- end }}
            {{- if $.Values.authorities.configMap }}
            - { name: authorities, mountPath: /authorities, readOnly: true }
            {{- end }}
      volumes:
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - { name: home, emptyDir: {} }
        {{- if $isWorker }}
        - name: files
          persistentVolumeClaim:
            claimName: {{ $.Values.files.existingClaim | default (print (include "berth.name" $) "-files") | quote }}
        {{- end }}
        {{- with $.Values.authorities.configMap }}
        - name: authorities
          configMap: { name: {{ quote . }} }
        {{- end }}
{{- end }}
