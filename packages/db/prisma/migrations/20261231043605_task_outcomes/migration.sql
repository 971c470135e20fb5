-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "brief_reply" TEXT,
ADD COLUMN     "captured_input" TEXT,
ADD COLUMN     "privacy" TEXT,
ADD COLUMN     "request_spans" TEXT;

-- AlterTable
ALTER TABLE "trace_counts" ADD COLUMN     "refused" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "traces" ADD COLUMN     "count" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "task_endings" (
    "task_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "trace_id" TEXT NOT NULL,
    "request_spans" TEXT NOT NULL,
    "privacy" TEXT,
    "status" "task_status" NOT NULL,
    "brief_reply" TEXT,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "task_endings_pkey" PRIMARY KEY ("task_id")
);

-- CreateIndex
CREATE INDEX "task_endings_ended_at_idx" ON "task_endings"("ended_at");

-- AddForeignKey
ALTER TABLE "task_endings" ADD CONSTRAINT "task_endings_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What a project leaves out now stays hidden in the tasks that it has.
UPDATE tasks SET privacy = json_build_object(
  'capture_payloads', coalesce(recording -> 'capture_payloads', 'true'),
  'redact_keys', coalesce(recording -> 'redact_keys', '[]'),
  'values', '[]'::json)
FROM projects
WHERE projects.id = project_id AND (recording -> 'capture_payloads' = 'false' OR recording -> 'redact_keys' <> '[]');

-- So does what it left out when a task was made, as far as the task's trace still tells.
UPDATE tasks SET privacy = (coalesce(privacy::jsonb, '{"redact_keys":[],"values":[]}') || '{"capture_payloads":false}')::text
WHERE EXISTS (
  SELECT FROM traces
  WHERE traces.project_id = tasks.project_id AND traces.trace_id = tasks.trace_id
    AND strpos(spans, '"berth.input":"[not captured]"') > 0
);

-- A task that is deleted before it has finished, with its version or its server, counts as interrupted.
CREATE FUNCTION note_task_ending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO task_endings (task_id, project_id, trace_id, request_spans, privacy, status, brief_reply, ended_at)
  SELECT OLD.id, OLD.project_id, OLD.trace_id, OLD.request_spans, OLD.privacy,
    coalesce(NEW.status, 'interrupted'), NEW.brief_reply, coalesce(NEW.finished_at, now())
  FROM projects WHERE id = OLD.project_id
  ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;

CREATE TRIGGER task_finished AFTER UPDATE OF status ON tasks FOR EACH ROW
WHEN (OLD.request_spans IS NOT NULL AND OLD.finished_at IS NULL AND NEW.status IN ('completed', 'failed', 'cancelled', 'interrupted'))
EXECUTE FUNCTION note_task_ending();

CREATE TRIGGER task_deleted AFTER DELETE ON tasks FOR EACH ROW
WHEN (OLD.request_spans IS NOT NULL AND OLD.status IN ('waiting', 'queued', 'running', 'input_required'))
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
        request_spans, privacy, captured_input, created_at, due_at, status
      ) VALUES (
        fresh.id, tenant, fresh.project_id, fresh.server_id, fresh.version_id, fresh.tool, fresh.caller_id,
        fresh.session_id, fresh.progress_token, fresh.request_key, fresh.idempotency_key, fresh.fingerprint,
        fresh.retry_of, fresh.request, fresh.trace_id, fresh.span_id, fresh.most_attempts, fresh.answers,
        fresh.request_spans, fresh.privacy, fresh.captured_input,
        moment, moment, CASE WHEN rank IS NULL THEN 'waiting' ELSE 'queued' END::task_status
      ) RETURNING * INTO task;
    END IF;
    task.request := NULL;
    RETURN NEXT;
  END LOOP;
END $$;
