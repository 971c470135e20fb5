-- Any other project may be for trials, so it waits for an owner to list it.
ALTER TABLE "projects" ALTER COLUMN "listed" SET DEFAULT false;

UPDATE "projects" SET "listed" = false WHERE "slug" <> 'main';
