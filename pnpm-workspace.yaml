packages:
  - apps/*
  - packages/*
  - examples/*
  - bench
  - e2e

# Every binary that we need ships inside a package, so no install script has to run.
allowBuilds:
  '@prisma/engines': false
  '@scarf/scarf': false
  '@swc/core': false
  '@parcel/watcher': false
  esbuild: false
  koffi: false
  msgpackr-extract: false
  prisma: false
  unrs-resolver: false
  workerd: false

catalog:
  '@modelcontextprotocol/client': ^2.6.0
  '@modelcontextprotocol/core': ^2.6.0
  '@modelcontextprotocol/sdk': ^1.32.3
  '@modelcontextprotocol/server': ^2.6.0
  '@opentelemetry/api': ^1.10.0
  '@types/pg': ^8.15.0
  '@types/ws': ^8.18.0
  esbuild: ^0.28.2
  ioredis: ^6.2.0
  lru-cache: ^11.0.0
  pg: ^8.23.0
  pino: ^10.0.0
  ws: ^8.23.0
  zod: ^4.6.7
