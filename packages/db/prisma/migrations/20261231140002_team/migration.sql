-- AlterEnum
ALTER TYPE "task_status" ADD VALUE 'running_script';

-- AlterTable
ALTER TABLE "projects" ADD COLUMN     "listed" BOOLEAN NOT NULL DEFAULT true;

-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "listed" BOOLEAN;

-- CreateTable
CREATE TABLE "server_choices" (
    "person_id" TEXT NOT NULL,
    "server_id" TEXT NOT NULL,
    "on" BOOLEAN NOT NULL,

    CONSTRAINT "server_choices_pkey" PRIMARY KEY ("person_id","server_id")
);

-- CreateIndex
CREATE INDEX "server_choices_server_id_idx" ON "server_choices"("server_id");

-- AddForeignKey
ALTER TABLE "server_choices" ADD CONSTRAINT "server_choices_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "people"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "server_choices" ADD CONSTRAINT "server_choices_server_id_fkey" FOREIGN KEY ("server_id") REFERENCES "servers"("id") ON DELETE CASCADE ON UPDATE CASCADE;
