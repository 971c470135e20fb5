-- CreateEnum
CREATE TYPE "approval_outcome" AS ENUM ('approved', 'denied', 'expired');

-- AlterEnum
ALTER TYPE "task_status" ADD VALUE 'awaiting_approval';

-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "proposal" JSONB;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "policy" TEXT;

-- AlterTable
ALTER TABLE "tokens" ADD COLUMN     "held_by_agent" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "approvals" (
    "task_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "caller_key" TEXT NOT NULL,
    "caller_kind" TEXT NOT NULL,
    "caller_name" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "seen" TEXT[],
    "outcome" "approval_outcome",
    "decided_by" TEXT,
    "decided_at" TIMESTAMPTZ(3),
    "reason" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("task_id")
);

-- CreateTable
CREATE TABLE "seen_labels" (
    "tenant_id" TEXT NOT NULL,
    "caller_key" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "seen_labels_pkey" PRIMARY KEY ("tenant_id","caller_key","label")
);

-- CreateIndex
CREATE INDEX "approvals_project_id_created_at_idx" ON "approvals"("project_id", "created_at");

-- AddForeignKey
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "seen_labels" ADD CONSTRAINT "seen_labels_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A task that awaits approval has not finished either.
CREATE OR REPLACE TRIGGER task_deleted AFTER DELETE ON tasks FOR EACH ROW
WHEN (OLD.request_spans IS NOT NULL AND OLD.status NOT IN ('completed', 'failed', 'cancelled', 'interrupted'))
EXECUTE FUNCTION note_task_ending();

-- Gives jobs to the oldest of a tenant's waiting tasks, and then stores those that are `given`, as JSON rows.
-- It is a function so that the tenant's lock, which keeps the counts true, is held for no round trip.
--
-- A row with a `rank` needs a job. A row with a `given_id` answers that task: it is the task itself, or an
-- earlier one under its idempotency key. A task that gets no row was one too many.
CREATE OR REPLACE FUNCTION admit_tasks(tenant text, given json, moment timestamptz, most_running int, most_unfinished int)
RETURNS TABLE (given_id text, rank int, task tasks)
LANGUAGE plpgsql
-- Its plans outlive the table's being small, and only a plain index scan clears the entries of finished tasks.
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
  unfinished int;
  active int;
  fresh tasks;
BEGIN
  IF given IS NULL AND NOT EXISTS (
    SELECT FROM tasks WHERE status = 'waiting' AND tenant_id = tenant AND due_at <= moment
  ) THEN
    RETURN;
  END IF;

  PERFORM FROM tenants WHERE id = tenant FOR NO KEY UPDATE;
  SELECT count(*), count(*) FILTER (WHERE status IN ('queued', 'running')) INTO unfinished, active
  FROM tasks WHERE tenant_id = tenant AND status IN ('waiting', 'queued', 'running', 'input_required');

  IF active < most_running THEN
    FOR task IN
      WITH promoted AS (
        UPDATE tasks SET status = 'queued' WHERE status = 'waiting' AND id = ANY (ARRAY(
          SELECT id FROM tasks WHERE status = 'waiting' AND tenant_id = tenant AND due_at <= moment
          ORDER BY created_at LIMIT most_running - active))
        RETURNING *
      )
      SELECT * FROM promoted ORDER BY created_at
    LOOP
      rank := active;
      active := active + 1;
      task.request := NULL;
      RETURN NEXT;
    END LOOP;
  END IF;

  FOR fresh IN SELECT * FROM json_populate_recordset(NULL::tasks, given) LOOP
    given_id := fresh.id;
    rank := NULL;
    task := NULL;
    IF fresh.idempotency_key IS NOT NULL THEN
      SELECT * INTO task FROM tasks
      WHERE server_id = fresh.server_id AND caller_id = fresh.caller_id AND idempotency_key = fresh.idempotency_key;
    END IF;
    IF task.id IS NULL THEN
      CONTINUE WHEN unfinished >= most_unfinished;
      unfinished := unfinished + 1;
      IF active < most_running THEN
        rank := active;
        active := active + 1;
      END IF;
      INSERT INTO tasks (
        id, tenant_id, project_id, server_id, version_id, tool, caller_id, session_id, progress_token, request_key,
        idempotency_key, fingerprint, retry_of, request, trace_id, span_id, most_attempts, answers,
        request_spans, privacy, captured_input, policy, created_at, due_at, status
      ) VALUES (
        fresh.id, tenant, fresh.project_id, fresh.server_id, fresh.version_id, fresh.tool, fresh.caller_id,
        fresh.session_id, fresh.progress_token, fresh.request_key, fresh.idempotency_key, fresh.fingerprint,
        fresh.retry_of, fresh.request, fresh.trace_id, fresh.span_id, fresh.most_attempts, fresh.answers,
        fresh.request_spans, fresh.privacy, fresh.captured_input, fresh.policy,
        moment, moment, CASE WHEN rank IS NULL THEN 'waiting' ELSE 'queued' END::task_status
      ) RETURNING * INTO task;
    END IF;
    task.request := NULL;
    RETURN NEXT;
  END LOOP;
END $$;
