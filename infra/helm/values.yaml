# See docs/kubernetes.md.

# Required. The address that clients use, such as https://mcp.example.com.
publicUrl: ''
# Required. A Secret with DATABASE_URL, REDIS_URL and BERTH_MASTER_KEY. Its other keys become settings too.
existingSecret: ''

image:
  # Required. Where you pushed the image of infra/Dockerfile.
  repository: ''
  # The chart's appVersion if empty.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# The parent of functions' hosts, such as fn.example.net.
functionsDomain: ''
# The ingress controller's addresses or ranges. Required with `ingress.enabled`.
trustedProxies: []
# Of the pods' own addresses: IPv4 or IPv6.
ipFamily: IPv4
# How long running calls get to finish when a pod stops.
drainMs: 30000
# How long a stopping gateway first goes on serving, while the ingress controller learns of it.
stopNoticeMs: 10000
# Other settings that are no secret, such as BERTH_SIGN_UP or BERTH_LIMIT_CPU_MS.
settings: {}

# A proxy with a login goes in the Secret, as HTTPS_PROXY and HTTP_PROXY.
proxy:
  https: ''
  http: ''
  except: []

# More certificate authorities to trust, from one key of a ConfigMap.
authorities:
  configMap: ''
  key: ca.crt

# The collector's key goes in the Secret, as OTEL_EXPORTER_OTLP_HEADERS.
otel:
  endpoint: ''
  protocol: http/json
  serviceName: berth
  # The share of traces to export.
  ratio: 1
  attributes: {}

gateway:
  replicas: 2
  port: 8700
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 70 }
  maxUnavailable: 1
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

worker:
  replicas: 2
  port: 8700
  # How bubblewrap gets an unmasked /proc: userNamespace, or privileged where the volume or the runtime allows none.
  access: userNamespace
  # Puts a wall of its own around each worker, such as Kata's virtual machine.
  runtimeClassName: ''
  # The runtime's defaults refuse new namespaces and mounts. A Localhost profile that allows them will do.
  seccompProfile: { type: Unconfined }
  appArmorProfile: { type: Unconfined }
  resources:
    requests: { cpu: '1', memory: 4Gi }
    limits: { memory: 4Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 70 }
  maxUnavailable: 1
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Installed packages and callers' files, which every worker mounts.
files:
  existingClaim: ''
  # It must offer ReadWriteMany. The cluster's default if empty.
  storageClass: ''
  size: 50Gi

ingress:
  enabled: false
  className: ''
  # The Secret with the certificate, which must cover functions' hosts too.
  tlsSecret: ''
  annotations: {}

networkPolicy:
  enabled: true
  # Peers that may reach the gateways. Any if empty.
  clients: []
  # Peers that may scrape the gateways and the workers.
  monitoring: []
  # Rules in place of the default, which allows all but link-local addresses. DNS and the workers stay allowed.
  egress: []

serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
