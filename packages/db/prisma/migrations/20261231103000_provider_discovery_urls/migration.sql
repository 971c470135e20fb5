ALTER TABLE "providers" ADD COLUMN "discovery_url" TEXT;
