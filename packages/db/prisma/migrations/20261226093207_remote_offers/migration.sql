-- CreateTable
CREATE TABLE "remote_offers" (
    "version_id" TEXT NOT NULL,
    "manifest" TEXT NOT NULL,
    "noticed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "remote_offers_pkey" PRIMARY KEY ("version_id")
);

-- AddForeignKey
ALTER TABLE "remote_offers" ADD CONSTRAINT "remote_offers_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
