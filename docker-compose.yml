# A local stack: `docker compose up`. See docs/deploying.md.
name: berth

x-image: &image
  image: berth:local
  pull_policy: never
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-settings: &settings # The ports, volumes and links here depend on these four, so .env must not change them.
  BERTH_HOST: 0.0.0.0
  BERTH_PORT: 8700
  BERTH_DATA_DIR: /data
  BERTH_FILES_DIR: /files
  # As in the gateway's `ports`. On loopback, the worker may start on a host that forbids bubblewrap.
  BERTH_PUBLISHED_HOST: 127.0.0.1
  POSTGRES_HOST: postgres
  REDIS_HOST: redis
  BERTH_PUBLIC_URL: ${BERTH_PUBLIC_URL:-http://localhost:8700}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-node: &node
  <<: *image
  init: true
  restart: unless-stopped
  # Above BERTH_STOP_NOTICE_MS and drain_ms together.
  stop_grace_period: 45s
  env_file:
    - { path: .env, required: false }
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  volumes:
    - data:/data
    - master-key:/secrets/berth:ro
    - postgres-password:/secrets/postgres:ro
    - redis-password:/secrets/redis:ro

services:
  secrets:
    <<: *image
    build:
      context: .
      dockerfile: infra/Dockerfile
      args:
        EXTRA_PACKAGES: ${EXTRA_PACKAGES:-}
    entrypoint: [berth-make-secrets]
    network_mode: none
    healthcheck: { disable: true }
    volumes:
      - master-key:/secrets/berth
      - postgres-password:/secrets/postgres
      - redis-password:/secrets/redis

  gateway:
    <<: *node
    command: [start, --role, gateway, --demo]
    environment: *settings
    ports: ['127.0.0.1:8700:8700']

  worker:
    <<: *node
    command: [start, --role, worker]
    # Docker's defaults stop bubblewrap. It needs no capability, and no privileged container.
    security_opt:
      - no-new-privileges:true
      # The default profile refuses new namespaces, mount, pivot_root and pidfd_getfd.
      - seccomp=unconfined
      # docker-default denies mount.
      - apparmor=unconfined
      # The kernel mounts no new /proc while parts of the container's are masked. And a process's network
      # is set up through /proc/sys/net, which Docker makes read-only.
      - systempaths=unconfined
    environment:
      <<: *settings
      # A name, because versions' homes follow this URL and a container's address may change.
      BERTH_WORKER_URL: http://worker:8700
    volumes:
      - data:/data
      # Installed packages and callers' files.
      - files:/files
      - master-key:/secrets/berth:ro
      - postgres-password:/secrets/postgres:ro
      - redis-password:/secrets/redis:ro

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    environment:
      POSTGRES_USER: berth
      POSTGRES_PASSWORD_FILE: /secrets/password
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, because the server that runs during the first set-up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=berth]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-password:/secrets:ro

  # It keeps nothing: whatever must last is in PostgreSQL.
  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command:
      - sh
      - -c
      - exec docker-entrypoint.sh redis-server --save '' --maxmemory-policy noeviction --requirepass "$$(cat /secrets/password)"
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD-SHELL, 'REDISCLI_AUTH=$$(cat /secrets/password) redis-cli ping | grep -q PONG']
      interval: 2s
      retries: 30
    volumes:
      - redis-password:/secrets:ro

  jaeger:
    profiles: [traces]
    image: jaegertracing/jaeger:2.15.0
    ports: ['127.0.0.1:16686:16686']

volumes:
  data:
  files:
  postgres:
  master-key:
  postgres-password:
  redis-password:
