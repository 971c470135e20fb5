ALTER TABLE "versions" ADD COLUMN "connections" TEXT[] DEFAULT ARRAY[]::TEXT[];

CREATE TABLE "connections" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "hosts" TEXT[],
    "header" TEXT,
    "parameter" TEXT,
    "help" TEXT,
    "oauth" JSONB,
    "client_secret" TEXT NOT NULL DEFAULT '',
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "connections_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "credentials" (
    "connection_id" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "person_id" TEXT,
    "token_id" TEXT,
    "value" TEXT NOT NULL,
    "generation" TEXT NOT NULL,
    "renew_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3),
    "refreshing_until" TIMESTAMPTZ(3),
    "knows_of_capture" BOOLEAN NOT NULL,
    "connected_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "credentials_pkey" PRIMARY KEY ("connection_id","holder")
);

CREATE UNIQUE INDEX "connections_project_id_name_key" ON "connections"("project_id", "name");
CREATE INDEX "credentials_person_id_idx" ON "credentials"("person_id");
CREATE INDEX "credentials_token_id_idx" ON "credentials"("token_id");

ALTER TABLE "connections" ADD CONSTRAINT "connections_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_connection_id_fkey" FOREIGN KEY ("connection_id") REFERENCES "connections"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "people"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE FUNCTION forget_credentials_of_member() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM credentials USING connections, projects
  WHERE person_id = NEW.person_id AND connections.id = connection_id
    AND projects.id = project_id AND projects.tenant_id = NEW.tenant_id;
  RETURN NULL;
END $$;
CREATE TRIGGER forget_credentials AFTER UPDATE OF removed_at ON members
  FOR EACH ROW WHEN (NEW.removed_at IS NOT NULL) EXECUTE FUNCTION forget_credentials_of_member();

CREATE FUNCTION forget_credentials_of_token() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM credentials WHERE token_id = NEW.id;
  RETURN NULL;
END $$;
CREATE TRIGGER forget_credentials AFTER UPDATE OF revoked_at ON tokens
  FOR EACH ROW WHEN (NEW.revoked_at IS NOT NULL) EXECUTE FUNCTION forget_credentials_of_token();
