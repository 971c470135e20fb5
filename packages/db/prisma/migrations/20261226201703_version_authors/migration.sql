-- AlterTable
ALTER TABLE "versions" ADD COLUMN     "created_by_name" TEXT;
