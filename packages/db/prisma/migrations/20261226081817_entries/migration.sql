-- AlterTable
ALTER TABLE "projects" ADD COLUMN     "recording" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "paused" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "traces" ADD COLUMN     "session" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "tags" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "tool" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "trace_facets" (
    "project_id" TEXT NOT NULL,
    "facet" TEXT NOT NULL,
    "started_at" BIGINT NOT NULL,
    "first" BIGINT NOT NULL,
    "last" BIGINT NOT NULL,

    CONSTRAINT "trace_facets_pkey" PRIMARY KEY ("project_id","facet","started_at")
);

-- CreateTable
CREATE TABLE "trace_counts" (
    "project_id" TEXT NOT NULL,
    "step_ms" INTEGER NOT NULL,
    "started_at" BIGINT NOT NULL,
    "server" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "errors" INTEGER NOT NULL,
    "bins" INTEGER[],

    CONSTRAINT "trace_counts_pkey" PRIMARY KEY ("project_id","step_ms","started_at","server","tool")
);

-- CreateTable
CREATE TABLE "exception_groups" (
    "project_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "server" TEXT NOT NULL,
    "is_function" BOOLEAN NOT NULL,
    "type" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "stack" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "trace_id" TEXT NOT NULL,
    "count" DOUBLE PRECISION NOT NULL,
    "first_version" INTEGER NOT NULL,
    "last_version" INTEGER NOT NULL,
    "first_seen_at" BIGINT NOT NULL,
    "started_at" BIGINT NOT NULL,

    CONSTRAINT "exception_groups_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateTable
CREATE TABLE "open_spans" (
    "span_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "trace_id" TEXT NOT NULL,
    "is_request" BOOLEAN NOT NULL,
    "started_at" BIGINT NOT NULL,
    "seen_at" DOUBLE PRECISION NOT NULL,
    "span" TEXT NOT NULL,

    CONSTRAINT "open_spans_pkey" PRIMARY KEY ("span_id")
);

-- CreateIndex
CREATE INDEX "trace_facets_project_id_started_at_idx" ON "trace_facets"("project_id", "started_at");

-- CreateIndex
CREATE INDEX "trace_counts_server_step_ms_started_at_idx" ON "trace_counts"("server", "step_ms", "started_at");

-- CreateIndex
CREATE INDEX "exception_groups_project_id_started_at_idx" ON "exception_groups"("project_id", "started_at");

-- CreateIndex
CREATE INDEX "open_spans_project_id_trace_id_idx" ON "open_spans"("project_id", "trace_id");

-- Traces that are already stored join the lists and the charts.
UPDATE "traces" SET
  "tool" = CASE WHEN "method" IN ('tools/call', 'prompts/get') THEN substr("name", length("method") + 2) ELSE '' END,
  "session" = coalesce(substring("spans" FROM '"mcp\.session\.id":"([^"\\]*)"'), ''),
  "tags" = CASE WHEN "duration_ms" >= 1000 THEN ' slow ' ELSE '' END;

INSERT INTO "trace_facets"
SELECT "project_id", facet, "started_at" - "started_at" % 30000000, min("started_at"), max("started_at") + 1
FROM "traces", unnest(
  ARRAY[
    CASE WHEN "kind" IN ('mcp', 'function') THEN 'type:call' END,
    'type:' || CASE
      WHEN "kind" <> 'mcp' THEN "kind"
      WHEN "method" = 'tools/call' THEN 'tool'
      WHEN "method" = 'resources/read' THEN 'resource'
      WHEN "method" = 'prompts/get' THEN 'prompt'
      ELSE 'mcp' END,
    'method:' || nullif("method", ''), 'server:' || nullif("server", ''), 'version:' || "version",
    'tool:' || nullif("tool", ''), 'caller:' || nullif("caller", ''), 'session:' || nullif("session", ''),
    'status:' || "status", 'key:' || nullif("key_id", ''), 'tag:' || nullif(trim("tags"), '')
  ] || ARRAY(SELECT 'ms:' || step FROM unnest(ARRAY[10, 100, 1000, 10000, 100000]) AS step WHERE "duration_ms" >= step)
) AS facet
WHERE facet IS NOT NULL
GROUP BY 1, 2, 3;

INSERT INTO "trace_counts"
WITH binned AS (
  SELECT "project_id", step_ms, "started_at" - "started_at" % (step_ms * 1000::bigint) AS period, series.server, series.tool,
    floor(ln(greatest(1, "duration_ms" / 0.25)) / ln(2::float8) * 4)::int AS bin,
    count(*) AS calls, count(*) FILTER (WHERE "status" = 'error') AS errors
  FROM "traces", unnest(ARRAY[60000, 3600000]) AS step_ms,
    LATERAL (SELECT "traces"."server", "traces"."tool" UNION SELECT '', '') AS series (server, tool)
  WHERE "kind" = 'function' OR ("kind" = 'mcp' AND "method" IN ('tools/call', 'resources/read', 'prompts/get'))
  GROUP BY 1, 2, 3, 4, 5, 6
), periods AS (
  SELECT "project_id", step_ms, period, server, tool, sum(calls) AS calls, sum(errors) AS errors,
    max(bin) AS last_bin, jsonb_object_agg(bin, calls) AS by_bin
  FROM binned GROUP BY 1, 2, 3, 4, 5
)
SELECT "project_id", step_ms, period, server, tool, calls, errors,
  ARRAY(SELECT coalesce((by_bin ->> bin::text)::int, 0) FROM generate_series(0, last_bin) AS bin ORDER BY bin)
FROM periods;
