-- The rows that are there are packed by the gateways, a little at a time: SQL cannot compress them.
ALTER TABLE "traces" ADD COLUMN "may_pack" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "trace_parts" ADD COLUMN "may_pack" BOOLEAN NOT NULL DEFAULT true;
CREATE INDEX "traces_to_pack" ON "traces"("project_id", "started_at") WHERE may_pack;
CREATE INDEX "trace_parts_to_pack" ON "trace_parts"("project_id", "started_at") WHERE may_pack;

CREATE TABLE "trace_packs" (
    "project_id" TEXT NOT NULL,
    "started_at" BIGINT NOT NULL,
    "first" BIGINT NOT NULL,
    "id" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "has_entries" BOOLEAN NOT NULL,
    "characters" INTEGER NOT NULL,
    "trace_keys" INTEGER[],
    "headers" BYTEA NOT NULL,
    "spans" BYTEA NOT NULL,

    CONSTRAINT "trace_packs_pkey" PRIMARY KEY ("project_id","started_at","first","id")
);

-- None of these would get smaller.
ALTER TABLE "trace_packs" ALTER "trace_keys" SET STORAGE EXTERNAL, ALTER "headers" SET STORAGE EXTERNAL, ALTER "spans" SET STORAGE EXTERNAL;

-- Every lookup reads the pending list whole, and the insertion that fills it waits while it is merged.
CREATE INDEX "trace_packs_trace_keys_idx" ON "trace_packs" USING GIN ("trace_keys") WITH (gin_pending_list_limit = 512);

DO $$
DECLARE
  size text := '400 + 50 * count + ceil(1.1 * (octet_length(headers) + octet_length(spans)))';
BEGIN
  EXECUTE format('CREATE TRIGGER bytes_added AFTER INSERT ON trace_packs REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', size);
  EXECUTE format('CREATE TRIGGER bytes_removed AFTER DELETE ON trace_packs REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', size);
  EXECUTE format('CREATE TRIGGER bytes_changed AFTER UPDATE ON trace_packs REFERENCING NEW TABLE AS added OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', size);
END $$;
