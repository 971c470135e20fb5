-- An ending is read within a second, and mostly its task is still there. It gets a copy of the spans only when that goes.
ALTER TABLE "task_endings" ALTER COLUMN "request_spans" DROP NOT NULL;

CREATE OR REPLACE FUNCTION note_task_ending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO task_endings (task_id, project_id, trace_id, request_spans, privacy, status, brief_reply, ended_at)
  SELECT OLD.id, OLD.project_id, OLD.trace_id, CASE WHEN TG_OP = 'DELETE' THEN OLD.request_spans END, OLD.privacy,
    coalesce(NEW.status, 'interrupted'), NEW.brief_reply, coalesce(NEW.finished_at, now())
  FROM projects WHERE id = OLD.project_id
  ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;

CREATE FUNCTION keep_request_spans() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE task_endings SET request_spans = OLD.request_spans
  WHERE task_id = OLD.id AND EXISTS (SELECT FROM projects WHERE id = OLD.project_id);
  RETURN NULL;
END $$;

CREATE TRIGGER finished_task_deleted AFTER DELETE ON tasks FOR EACH ROW
WHEN (OLD.request_spans IS NOT NULL AND OLD.status IN ('completed', 'failed', 'cancelled', 'interrupted'))
EXECUTE FUNCTION keep_request_spans();

-- Begins the oldest of a tenant's waiting tasks, in place of `ended` that this transaction has just finished.
-- It needs no lock on the tenant: to everyone else, the number that are active does not rise.
CREATE FUNCTION begin_waiting_tasks(tenant text, ended int, moment timestamptz, most_running int)
RETURNS SETOF tasks
LANGUAGE plpgsql
-- Its plans outlive the table's being small, and only a plain index scan clears the entries of finished tasks.
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
  active int;
BEGIN
  IF ended = 0 THEN
    RETURN;
  END IF;
  SELECT count(*) INTO active FROM tasks WHERE tenant_id = tenant AND status IN ('queued', 'running');
  RETURN QUERY
    UPDATE tasks SET status = 'running', attempt = attempt + 1, revision = revision + 1, heartbeat_at = moment, updated_at = moment
    WHERE id = ANY (ARRAY(
      SELECT id FROM tasks WHERE status = 'waiting' AND tenant_id = tenant AND due_at <= moment
      ORDER BY created_at LIMIT greatest(0, least(ended, most_running - active)) FOR NO KEY UPDATE SKIP LOCKED))
    RETURNING *;
END $$;

-- Most tasks have neither, and each change of status writes to every index that holds the task.
DROP INDEX "tasks_session_id_idx", "tasks_request_key_idx";
CREATE INDEX "tasks_of_sessions" ON "tasks"("session_id") WHERE session_id IS NOT NULL;
CREATE INDEX "tasks_of_requests" ON "tasks"("request_key") WHERE request_key IS NOT NULL;
