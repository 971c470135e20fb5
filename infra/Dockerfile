# From the repository's root: docker build -f infra/Dockerfile -t berth:local .
FROM node:24-bookworm-slim AS package
WORKDIR /source
COPY . .
RUN npm pack && npm install --global --prefix /opt/berth --no-audit --no-fund ./berth-*.tgz
# Its native part is an optional dependency, which npm leaves out without a word if the download fails.
RUN cd /opt/berth/lib/node_modules/berth && node --eval "require('koffi').load(null)"

FROM node:24-bookworm-slim
# Debian packages for servers to use, such as `chromium`. A sandbox sees /usr, but not /usr/local.
ARG EXTRA_PACKAGES=
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git python3 $EXTRA_PACKAGES \
  && rm -rf /var/lib/apt/lists/*
COPY --from=ghcr.io/astral-sh/uv:0.12.21 /uv /usr/local/bin/
COPY --from=package /opt/berth /opt/berth
COPY infra/image/ /usr/local/bin/
# A new volume takes its owner from these.
RUN install -d -o node -g node -m 700 /data /files /secrets/berth /secrets/postgres /secrets/redis

USER node
WORKDIR /data
ENV BERTH_HOST=0.0.0.0 BERTH_DATA_DIR=/data
EXPOSE 8700
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["berth-ready"]
ENTRYPOINT ["berth"]
CMD ["start"]
