ALTER TABLE "tasks" ADD COLUMN "retried_as" TEXT;

-- A task could be retried many times. The latest retry stands for them.
UPDATE "tasks" SET "retried_as" = latest."id"
FROM (
  SELECT DISTINCT ON ("retry_of") "retry_of", "id" FROM "tasks"
  WHERE "retry_of" IS NOT NULL ORDER BY "retry_of", "created_at" DESC
) AS latest
WHERE "tasks"."id" = latest."retry_of";
