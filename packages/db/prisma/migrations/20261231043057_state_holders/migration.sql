-- CreateTable
CREATE TABLE "state_holders" (
    "server_id" TEXT NOT NULL,
    "caller" TEXT NOT NULL,
    "process_id" TEXT NOT NULL,
    "ended_because" TEXT,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "state_holders_pkey" PRIMARY KEY ("server_id","caller")
);

-- CreateIndex
CREATE INDEX "state_holders_process_id_idx" ON "state_holders"("process_id");

-- AddForeignKey
ALTER TABLE "state_holders" ADD CONSTRAINT "state_holders_server_id_fkey" FOREIGN KEY ("server_id") REFERENCES "servers"("id") ON DELETE CASCADE ON UPDATE CASCADE;
