# For a Prometheus on the default network of the production stack.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: berth
    static_configs:
      - targets: ['gateway:8700', 'gateway-2:8700', 'worker:8700', 'worker-2:8700']
