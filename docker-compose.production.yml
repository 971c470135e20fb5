# Over docker-compose.yml: two gateways and two workers behind HTTPS. See docs/deploying.md.
# Replicas are services of their own, because Compose replaces all of one service's containers together.

# Its own volumes, so that the local stack's demo tenant is not published.
name: berth-production

x-settings: &settings
  BERTH_PUBLIC_URL: ${BERTH_PUBLIC_URL:?set it in .env, as in https://mcp.example.com}
  BERTH_SANDBOX: strict
  BERTH_PUBLISHED_HOST: 0.0.0.0

x-gateway: &gateway
  command: [start, --role, gateway]
  networks: [default, edge]
  environment:
    <<: *settings
    BERTH_TRUSTED_PROXIES: ${PROXY_SUBNET:-172.30.87.0/24}
    BERTH_STOP_NOTICE_MS: 2000

services:
  proxy:
    image: caddy:2.11.2
    # Caddy gets the names without the public URL's path, since OAuth's well-known addresses lie outside it.
    command:
      - sh
      - -c
      - PROXY_SITES=$$(echo "$$PROXY_SITES" | sed -E 's|([^/:])/[^ ,]*|\1|g') exec caddy run --config /etc/caddy/Caddyfile
    restart: unless-stopped
    networks: [edge]
    ports: ['80:80', '443:443', '443:443/udp']
    environment:
      PROXY_SITES: ${PROXY_SITES:-${BERTH_PUBLIC_URL:-}}
      PROXY_TLS: ${PROXY_TLS:-}
      PROXY_OPTIONS: ${PROXY_OPTIONS:-}
      PROXY_GATEWAYS: gateway:8700 gateway-2:8700
    volumes:
      - ./infra/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./infra/certificates:/certificates:ro
      - proxy:/data

  gateway:
    <<: *gateway
    ports: !reset []

  gateway-2:
    <<: *gateway
    extends: { file: docker-compose.yml, service: gateway }
    ports: !reset []

  worker:
    environment: *settings

  worker-2:
    extends: { file: docker-compose.yml, service: worker }
    environment:
      <<: *settings
      BERTH_WORKER_URL: http://worker-2:8700

networks:
  edge:
    ipam:
      config:
        - subnet: ${PROXY_SUBNET:-172.30.87.0/24}

volumes:
  proxy:
