groups:
  - name: berth
    rules:
      - alert: BerthNodeDown
        expr: up{job="berth"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer. Read its log.'

      - alert: BerthNoWorker
        expr: berth_workers == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} can reach no worker. Check the workers, Redis and BERTH_WORKER_URL.'

      - alert: BerthFailingRequests
        expr: sum(rate(berth_requests_total{outcome=~"internal|unavailable|interrupted"}[5m])) / sum(rate(berth_requests_total[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Over 1% of requests fail through no fault of a tenant's. Read the nodes' logs."

      - alert: BerthOverloaded
        expr: sum(rate(berth_requests_total{outcome="overloaded"}[5m])) / sum(rate(berth_requests_total[5m])) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Over 1% of requests find no room. Add nodes, or look for a tenant that is using its whole share.'

      - alert: BerthQueueStalled
        expr: max(berth_queue_oldest_wait_seconds{status="queued"}) > 60
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Queued tasks wait over a minute for a worker. Check Redis, or add workers.'

      - alert: BerthSandboxesCrashing
        expr: sum(increase(berth_sandbox_kills_total{cause="crash"}[10m])) > 5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Sandboxes die without having broken a limit. Check the workers' free memory."

      - alert: BerthTracesDropped
        expr: rate(berth_traces_dropped_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} drops traces. PostgreSQL is behind or refuses them.'

      - alert: BerthEventLoopLate
        expr: avg_over_time(nodejs_eventloop_lag_max_seconds{job="berth"}[5m]) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is short of CPU. Add nodes or cores.'

      - alert: BerthRestarting
        expr: changes(process_start_time_seconds{job="berth"}[30m]) > 3
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} keeps restarting. Read its log.'
