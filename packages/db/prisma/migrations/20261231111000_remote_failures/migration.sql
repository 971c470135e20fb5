ALTER TABLE "versions" ADD COLUMN "failure" TEXT, ADD COLUMN "failed_at" TIMESTAMPTZ(3);

CREATE INDEX "audit_entries_trace_id_idx" ON "audit_entries"("trace_id");
