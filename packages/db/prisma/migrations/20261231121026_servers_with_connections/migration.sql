-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "had_connections" BOOLEAN NOT NULL DEFAULT false;

UPDATE "servers" SET "had_connections" = true
WHERE "id" IN (SELECT "server_id" FROM "versions" WHERE cardinality("connections") > 0);
