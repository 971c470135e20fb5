# From the repository's root: docker build -f infra/Dockerfile -t berth:local .
FROM node:24-bookworm-slim AS package
WORKDIR /source
COPY . .
RUN npm pack && npm install --global --prefix /opt/berth --no-audit --no-fund ./berth-*.tgz

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates \
  && rm -rf /var/lib/apt/lists/*
COPY --from=package /opt/berth /opt/berth
COPY infra/image/ /usr/local/bin/
# A new volume takes its owner from these.
RUN install -d -o node -g node -m 700 /data /secrets/berth /secrets/postgres /secrets/redis

USER node
WORKDIR /data
ENV BERTH_HOST=0.0.0.0 BERTH_DATA_DIR=/data
EXPOSE 8700
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["berth-ready"]
ENTRYPOINT ["berth"]
CMD ["start"]
