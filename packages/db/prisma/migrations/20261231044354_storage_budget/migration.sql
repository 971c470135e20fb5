-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "state_bytes" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "keyed_calls" (
    "server_id" TEXT NOT NULL,
    "caller_id" TEXT NOT NULL,
    "idempotency_key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "run" TEXT NOT NULL,
    "round" TEXT,
    "reply" TEXT,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "keyed_calls_pkey" PRIMARY KEY ("server_id","caller_id","idempotency_key")
);

-- CreateTable
CREATE TABLE "storage_changes" (
    "id" BIGSERIAL NOT NULL,
    "project_id" TEXT NOT NULL,
    "tasks" BIGINT NOT NULL DEFAULT 0,
    "traces" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "storage_changes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "storage_totals" (
    "project_id" TEXT NOT NULL,
    "tasks" BIGINT NOT NULL,
    "traces" BIGINT NOT NULL,

    CONSTRAINT "storage_totals_pkey" PRIMARY KEY ("project_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "keyed_calls_run_key" ON "keyed_calls"("run");

-- CreateIndex
CREATE INDEX "keyed_calls_project_id_idx" ON "keyed_calls"("project_id");

-- AddForeignKey
ALTER TABLE "keyed_calls" ADD CONSTRAINT "keyed_calls_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "storage_totals" ADD CONSTRAINT "storage_totals_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE FUNCTION forget_keyed_calls() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM keyed_calls WHERE server_id = OLD.id;
  RETURN NULL;
END $$;

CREATE TRIGGER server_deleted AFTER DELETE ON servers FOR EACH ROW EXECUTE FUNCTION forget_keyed_calls();

-- A row counts as its text, a tenth more for the gaps in its pages, and a fixed amount for its header and
-- its indexes. `octet_length` does not read a long value.

UPDATE tasks SET state_bytes = counted.bytes FROM (
  SELECT task_id, sum(bytes) AS bytes FROM (
    SELECT task_id, 200 + ceil(1.1 * (2 * octet_length(name) + octet_length(value))) AS bytes FROM task_steps
    UNION ALL SELECT task_id, 200 + ceil(1.1 * octet_length(notification)) FROM task_events
  ) state GROUP BY task_id
) counted WHERE id = task_id;

-- Null for a row that is not there, which has no `first`.
CREATE FUNCTION stored_bytes(fixed int, first int, VARIADIC more int[]) RETURNS bigint LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  total bigint := first;
  length int;
BEGIN
  FOREACH length IN ARRAY more LOOP
    total := total + coalesce(length, 0);
  END LOOP;
  RETURN fixed + ceil(1.1 * total);
END $$;

CREATE FUNCTION count_task_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO storage_changes (project_id, tasks) VALUES (
    coalesce(NEW.project_id, OLD.project_id),
    coalesce(stored_bytes(1500 + NEW.state_bytes, octet_length(NEW.request), octet_length(NEW.reply), octet_length(NEW.brief_reply),
      octet_length(NEW.answers), octet_length(NEW.questions), octet_length(NEW.request_spans), octet_length(NEW.privacy),
      octet_length(NEW.captured_input), octet_length(NEW.progress_token)), 0)
    - coalesce(stored_bytes(1500 + OLD.state_bytes, octet_length(OLD.request), octet_length(OLD.reply), octet_length(OLD.brief_reply),
      octet_length(OLD.answers), octet_length(OLD.questions), octet_length(OLD.request_spans), octet_length(OLD.privacy),
      octet_length(OLD.captured_input), octet_length(OLD.progress_token)), 0));
  RETURN NULL;
END $$;

CREATE TRIGGER bytes_changed AFTER INSERT OR DELETE OR UPDATE OF request, reply, answers, questions, state_bytes ON tasks
FOR EACH ROW EXECUTE FUNCTION count_task_bytes();

CREATE FUNCTION count_keyed_call_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO storage_changes (project_id, tasks) VALUES (
    coalesce(NEW.project_id, OLD.project_id),
    coalesce(stored_bytes(700, octet_length(NEW.caller_id), octet_length(NEW.reply), octet_length(NEW.round)), 0)
    - coalesce(stored_bytes(700, octet_length(OLD.caller_id), octet_length(OLD.reply), octet_length(OLD.round)), 0));
  RETURN NULL;
END $$;

CREATE TRIGGER bytes_changed AFTER INSERT OR DELETE OR UPDATE OF reply, round ON keyed_calls
FOR EACH ROW EXECUTE FUNCTION count_keyed_call_bytes();

INSERT INTO storage_changes (project_id, tasks)
SELECT project_id, sum(stored_bytes(1500 + state_bytes, octet_length(request), octet_length(reply), octet_length(brief_reply),
  octet_length(answers), octet_length(questions), octet_length(request_spans), octet_length(privacy),
  octet_length(captured_input), octet_length(progress_token)))
FROM tasks GROUP BY project_id;

-- Traces come thousands to a statement, so theirs are triggers of statements. The argument is a row's size.
CREATE FUNCTION count_trace_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  added text := format('SELECT project_id, %s AS bytes FROM added', TG_ARGV[0]);
  removed text := format('SELECT project_id, -(%s) AS bytes FROM removed', TG_ARGV[0]);
BEGIN
  EXECUTE format(
    'INSERT INTO storage_changes (project_id, traces)
     SELECT project_id, sum(bytes) FROM (%s) changed GROUP BY project_id HAVING sum(bytes) <> 0',
    CASE TG_OP WHEN 'INSERT' THEN added WHEN 'DELETE' THEN removed ELSE added || ' UNION ALL ' || removed END);
  RETURN NULL;
END $$;

DO $$
DECLARE
  name text;
  size text;
BEGIN
  FOR name, size IN VALUES
    ('traces', '450 + ceil(1.1 * (octet_length(spans) + octet_length(name)))'),
    ('trace_parts', '350 + ceil(1.1 * octet_length(spans))'),
    ('trace_facets', '300 + 2 * octet_length(facet)'),
    ('exception_groups', '450 + ceil(1.1 * (octet_length(message) + octet_length(stack) + octet_length(file)))')
  LOOP
    EXECUTE format('CREATE TRIGGER bytes_added AFTER INSERT ON %I REFERENCING NEW TABLE AS added
      FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', name, size);
    EXECUTE format('CREATE TRIGGER bytes_removed AFTER DELETE ON %I REFERENCING OLD TABLE AS removed
      FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', name, size);
    -- The others' rows keep their size.
    IF name IN ('traces', 'exception_groups') THEN
      EXECUTE format('CREATE TRIGGER bytes_changed AFTER UPDATE ON %I REFERENCING NEW TABLE AS added OLD TABLE AS removed
        FOR EACH STATEMENT EXECUTE FUNCTION count_trace_bytes(%L)', name, size);
    END IF;
    EXECUTE format('INSERT INTO storage_changes (project_id, traces) SELECT project_id, sum(%s) FROM %I GROUP BY project_id', size, name);
  END LOOP;
END $$;
