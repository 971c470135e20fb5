-- AlterTable
ALTER TABLE "tenants" ADD COLUMN     "runs_processes" BOOLEAN NOT NULL DEFAULT true;

-- AlterTable
ALTER TABLE "versions" ADD COLUMN     "install_id" TEXT;

-- CreateTable
CREATE TABLE "installs" (
    "id" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "kept_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "installs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "volumes" (
    "id" TEXT NOT NULL,
    "server_id" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "owner_kind" TEXT NOT NULL,
    "owner_name" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL DEFAULT 0,
    "holder" TEXT,
    "held_until" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "used_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "volumes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deleted_folders" (
    "path" TEXT NOT NULL,

    CONSTRAINT "deleted_folders_pkey" PRIMARY KEY ("path")
);

-- CreateTable
CREATE TABLE "reached_hosts" (
    "server_id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "reached_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reached_hosts_pkey" PRIMARY KEY ("server_id","host")
);

-- CreateIndex
CREATE UNIQUE INDEX "installs_tenant_id_digest_key" ON "installs"("tenant_id", "digest");

-- CreateIndex
CREATE INDEX "volumes_holder_idx" ON "volumes"("holder");

-- CreateIndex
CREATE INDEX "volumes_owner_idx" ON "volumes"("owner");

-- CreateIndex
CREATE UNIQUE INDEX "volumes_server_id_owner_key" ON "volumes"("server_id", "owner");

-- CreateIndex
CREATE INDEX "versions_install_id_idx" ON "versions"("install_id");

-- AddForeignKey
ALTER TABLE "installs" ADD CONSTRAINT "installs_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "volumes" ADD CONSTRAINT "volumes_server_id_fkey" FOREIGN KEY ("server_id") REFERENCES "servers"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reached_hosts" ADD CONSTRAINT "reached_hosts_server_id_fkey" FOREIGN KEY ("server_id") REFERENCES "servers"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "versions" ADD CONSTRAINT "versions_install_id_fkey" FOREIGN KEY ("install_id") REFERENCES "installs"("id") ON DELETE NO ACTION ON UPDATE CASCADE
  -- Deleting a tenant reaches its installs before its versions.
  DEFERRABLE INITIALLY DEFERRED;

-- Only a tenant that the operator made has a first token, or an operator for its founder.
UPDATE tenants SET runs_processes = false WHERE id IN (
  SELECT tenant_id FROM audit_entries
  WHERE action = 'tenant.create' AND details -> 'token_id' IS NULL
    AND actor NOT IN (SELECT 'person:' || id FROM people WHERE operator)
);

CREATE FUNCTION note_deleted_volume() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO deleted_folders (path) VALUES ('volumes/' || OLD.server_id || '/' || OLD.id) ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;

CREATE TRIGGER folder_deleted AFTER DELETE ON volumes FOR EACH ROW EXECUTE FUNCTION note_deleted_volume();

CREATE FUNCTION note_deleted_install() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO deleted_folders (path) VALUES ('packages/' || OLD.tenant_id || '/' || OLD.id) ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;

CREATE TRIGGER folder_deleted AFTER DELETE ON installs FOR EACH ROW EXECUTE FUNCTION note_deleted_install();
