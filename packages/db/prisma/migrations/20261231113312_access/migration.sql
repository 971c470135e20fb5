-- AlterEnum
ALTER TYPE "role" ADD VALUE 'guest';

-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "policy" JSONB NOT NULL DEFAULT '{}';

-- CreateTable
CREATE TABLE "groups" (
    "id" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "provider_groups" TEXT[],

    CONSTRAINT "groups_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "group_members" (
    "group_id" TEXT NOT NULL,
    "person_id" TEXT NOT NULL,

    CONSTRAINT "group_members_pkey" PRIMARY KEY ("group_id","person_id")
);

-- CreateTable
CREATE TABLE "project_roles" (
    "project_id" TEXT NOT NULL,
    "holder_id" TEXT NOT NULL,
    "person_id" TEXT,
    "group_id" TEXT,
    "role" "role" NOT NULL,
    "scopes" TEXT[],

    CONSTRAINT "project_roles_pkey" PRIMARY KEY ("project_id","holder_id")
);

-- CreateTable
CREATE TABLE "caller_counts" (
    "project_id" TEXT NOT NULL,
    "step_ms" INTEGER NOT NULL,
    "started_at" BIGINT NOT NULL,
    "server" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "caller" TEXT NOT NULL,
    "caller_name" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "errors" INTEGER NOT NULL,
    "refused" INTEGER NOT NULL,
    "bins" INTEGER[],

    CONSTRAINT "caller_counts_pkey" PRIMARY KEY ("project_id","step_ms","started_at","server","tool","caller")
);

-- CreateIndex
CREATE UNIQUE INDEX "groups_tenant_id_name_key" ON "groups"("tenant_id", "name");

-- CreateIndex
CREATE INDEX "group_members_person_id_idx" ON "group_members"("person_id");

-- CreateIndex
CREATE INDEX "project_roles_person_id_idx" ON "project_roles"("person_id");

-- CreateIndex
CREATE INDEX "project_roles_group_id_idx" ON "project_roles"("group_id");

-- AddForeignKey
ALTER TABLE "groups" ADD CONSTRAINT "groups_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_group_id_fkey" FOREIGN KEY ("group_id") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "people"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "project_roles" ADD CONSTRAINT "project_roles_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "project_roles" ADD CONSTRAINT "project_roles_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "people"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "project_roles" ADD CONSTRAINT "project_roles_group_id_fkey" FOREIGN KEY ("group_id") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;
