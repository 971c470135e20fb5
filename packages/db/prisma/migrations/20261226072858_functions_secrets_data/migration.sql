-- AlterTable
ALTER TABLE "projects" ADD COLUMN     "agents_sealed_only" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "sessions" ALTER COLUMN "server_id" DROP NOT NULL;

-- AlterTable
ALTER TABLE "traces" ADD COLUMN     "key_id" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'mcp';

-- AlterTable
ALTER TABLE "versions" ADD COLUMN     "by_agent" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "secrets" (
    "owner_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL,
    "project_id" TEXT,
    "value" TEXT NOT NULL,
    "note" TEXT,
    "hosts" TEXT[],
    "header" TEXT,
    "parameter" TEXT,
    "is_limited" BOOLEAN NOT NULL,
    "limited_to" TEXT[],
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "secrets_pkey" PRIMARY KEY ("owner_id","name")
);

-- CreateTable
CREATE TABLE "data_schemas" (
    "project_id" TEXT NOT NULL,

    CONSTRAINT "data_schemas_pkey" PRIMARY KEY ("project_id")
);

-- CreateTable
CREATE TABLE "functions" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "key_id" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "vars" TEXT NOT NULL,
    "by_agent" BOOLEAN NOT NULL,
    "format" INTEGER NOT NULL,
    "code" BYTEA NOT NULL,
    "source_map" BYTEA NOT NULL,
    "upload" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "functions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "function_keys" (
    "id" TEXT NOT NULL,
    "function_id" TEXT NOT NULL,
    "ends_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "function_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "function_counts" (
    "function_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "ends_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "function_counts_pkey" PRIMARY KEY ("function_id","key")
);

-- CreateIndex
CREATE INDEX "secrets_tenant_id_idx" ON "secrets"("tenant_id");

-- CreateIndex
CREATE INDEX "secrets_project_id_idx" ON "secrets"("project_id");

-- CreateIndex
CREATE UNIQUE INDEX "functions_project_id_slug_key" ON "functions"("project_id", "slug");

-- CreateIndex
CREATE INDEX "function_keys_function_id_idx" ON "function_keys"("function_id");

-- AddForeignKey
ALTER TABLE "secrets" ADD CONSTRAINT "secrets_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "secrets" ADD CONSTRAINT "secrets_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "functions" ADD CONSTRAINT "functions_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "function_keys" ADD CONSTRAINT "function_keys_function_id_fkey" FOREIGN KEY ("function_id") REFERENCES "functions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "function_counts" ADD CONSTRAINT "function_counts_function_id_fkey" FOREIGN KEY ("function_id") REFERENCES "functions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
