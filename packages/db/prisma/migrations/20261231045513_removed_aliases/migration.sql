-- AlterTable
ALTER TABLE "identities" ADD COLUMN     "email" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "removed_aliases" (
    "tenant_id" TEXT NOT NULL,
    "alias" TEXT NOT NULL,

    CONSTRAINT "removed_aliases_pkey" PRIMARY KEY ("tenant_id","alias")
);

-- AddForeignKey
ALTER TABLE "removed_aliases" ADD CONSTRAINT "removed_aliases_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A person without a password has the address that their provider last gave.
UPDATE identities SET email = people.email FROM people WHERE id = person_id AND password_hash IS NULL;

-- These were taken without Google's `hd`. The next sign-in sets them again.
UPDATE identities SET domain = NULL WHERE issuer ~ '^https://accounts\.google\.com/?$';

INSERT INTO removed_aliases (tenant_id, alias)
SELECT tenant_id, email FROM members JOIN people ON id = person_id WHERE removed_at IS NOT NULL
UNION SELECT tenant_id, issuer || ' ' || subject FROM members JOIN identities USING (person_id) WHERE removed_at IS NOT NULL;
