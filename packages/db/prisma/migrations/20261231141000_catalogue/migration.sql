-- AlterTable
ALTER TABLE "servers" ADD COLUMN     "description" TEXT,
ADD COLUMN     "listing_changed_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "tenants" ADD COLUMN     "public_registry" BOOLEAN NOT NULL DEFAULT false;
