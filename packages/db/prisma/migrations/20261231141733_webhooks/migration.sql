-- CreateEnum
CREATE TYPE "delivery_status" AS ENUM ('pending', 'delivered', 'failed');

-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "failing_since" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL,
    "project_id" TEXT,
    "sealed" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "events" TEXT[],
    "format" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "round" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "id" BIGSERIAL NOT NULL,
    "message_id" TEXT NOT NULL,
    "webhook_id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "once" TEXT,
    "status" "delivery_status" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "answer" INTEGER,
    "error" TEXT,
    "tried_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "webhooks_tenant_id_idx" ON "webhooks"("tenant_id");

-- CreateIndex
CREATE INDEX "webhooks_project_id_idx" ON "webhooks"("project_id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_id_id_idx" ON "webhook_deliveries"("webhook_id", "id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_status_webhook_id_id_idx" ON "webhook_deliveries"("status", "webhook_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "webhook_deliveries_webhook_id_once_key" ON "webhook_deliveries"("webhook_id", "once");

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;
-- Queues an event for each webhook that wants it. Without a project, it concerns all of the tenant's.
CREATE FUNCTION emit_event(tenant text, project text, event text, facts jsonb, once_key text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  -- What a restore loads has happened before.
  IF current_setting('berth.restoring', true) = 'on' THEN RETURN; END IF;
  INSERT INTO webhook_deliveries (message_id, webhook_id, type, data, once)
  SELECT 'msg_' || replace(gen_random_uuid()::text, '-', ''), hook.id, event,
    (jsonb_strip_nulls(jsonb_build_object(
      'tenant', (SELECT slug FROM tenants WHERE id = tenant),
      'project', (SELECT slug FROM projects WHERE id = project),
      'project_id', project)) || facts)::text,
    once_key
  FROM (
    -- Locked, so that deleting a webhook cannot fail the change that caused the event.
    SELECT id FROM webhooks
    WHERE tenant_id = tenant AND event = ANY (events) AND (project_id IS NULL OR project IS NULL OR project_id = project)
    FOR KEY SHARE
  ) hook
  -- A flood of alerts tells nothing more. The audit log must have no gap.
  WHERE event = 'audit.entry' OR NOT EXISTS (
    SELECT FROM webhook_deliveries WHERE status = 'pending' AND webhook_id = hook.id OFFSET 999)
  ON CONFLICT DO NOTHING;
END $$;

CREATE FUNCTION emit_audit_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM emit_event(NEW.tenant_id, NEW.project_id, 'audit.entry', to_jsonb(NEW) || jsonb_build_object(
    'id', NEW.id::text, 'created_at', to_char(NEW.created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')));
  RETURN NULL;
END $$;

CREATE TRIGGER audit_entry_made AFTER INSERT ON audit_entries FOR EACH ROW
WHEN (NEW.tenant_id IS NOT NULL) EXECUTE FUNCTION emit_audit_entry();

-- A call that a person denied, or that nobody approved, has never been started.
CREATE FUNCTION emit_task_failed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM emit_event(NEW.tenant_id, NEW.project_id, 'task.failed', jsonb_build_object(
    'server', (SELECT slug FROM servers WHERE id = NEW.server_id), 'tool', left(NEW.tool, 200),
    'task_id', NEW.id, 'status', NEW.status, 'trace_id', NEW.trace_id));
  RETURN NULL;
END $$;

CREATE TRIGGER task_failed AFTER UPDATE OF status ON tasks FOR EACH ROW
WHEN (NEW.status IN ('failed', 'interrupted') AND OLD.finished_at IS NULL AND NEW.attempt > 0)
EXECUTE FUNCTION emit_task_failed();

CREATE FUNCTION emit_approval_requested() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM emit_event(tasks.tenant_id, NEW.project_id, 'approval.requested', jsonb_build_object(
    'server', servers.slug, 'tool', left(tasks.tool, 200), 'approval_id', NEW.task_id, 'caller', NEW.caller_name))
  FROM tasks JOIN servers ON servers.id = tasks.server_id WHERE tasks.id = NEW.task_id;
  RETURN NULL;
END $$;

CREATE TRIGGER approval_requested AFTER INSERT ON approvals FOR EACH ROW EXECUTE FUNCTION emit_approval_requested();

-- Its message is left out, since it may quote a payload.
CREATE FUNCTION emit_exception_new() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM emit_event(tenant_id, id, 'exception.new', jsonb_build_object(
    CASE WHEN NEW.is_function THEN 'function' ELSE 'server' END, NEW.server, 'exception_id', NEW.id,
    'exception', NEW.type, 'file', NEW.file, 'line', NEW.line, 'version', NEW.first_version, 'trace_id', NEW.trace_id))
  FROM projects WHERE id = NEW.project_id;
  RETURN NULL;
END $$;

CREATE TRIGGER exception_new AFTER INSERT ON exception_groups FOR EACH ROW EXECUTE FUNCTION emit_exception_new();

CREATE FUNCTION emit_remote_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM emit_event(tenant_id, project_id, 'remote.changed', jsonb_build_object('server', servers.slug, 'version', number))
  FROM versions JOIN servers ON servers.id = server_id JOIN projects ON projects.id = project_id
  WHERE versions.id = NEW.version_id;
  RETURN NULL;
END $$;

CREATE TRIGGER remote_changed AFTER INSERT OR UPDATE OF manifest ON remote_offers FOR EACH ROW
EXECUTE FUNCTION emit_remote_changed();
