ALTER TABLE "versions" ADD COLUMN "kind" TEXT, ADD COLUMN "members" TEXT[];

-- PostgreSQL cannot look into JSON that has \u0000 or half of a surrogate pair, and tenants' text may.
CREATE FUNCTION readable_json(document text) RETURNS json LANGUAGE sql AS $$
  SELECT replace(replace(document, '\\', '/'), '\u', 'u')::json
$$;

UPDATE versions SET
  kind = CASE
    WHEN readable_json(settings) -> 'compose' IS NOT NULL THEN 'composed'
    WHEN readable_json(settings) -> 'remote' IS NOT NULL THEN 'remote'
    WHEN readable_json(settings) -> 'openapi' IS NOT NULL THEN 'openapi'
    ELSE 'code'
  END,
  members = ARRAY(
    SELECT coalesce(member ->> 'slug', member #>> '{}')
    FROM json_array_elements(readable_json(settings) -> 'compose' -> 'servers') AS member
  );

DROP FUNCTION readable_json;

ALTER TABLE "versions" ALTER COLUMN "kind" SET NOT NULL;

-- A manifest began with a kind of its own. In its place it now says what the server can do.
UPDATE versions SET manifest = regexp_replace(manifest, '^\{"kind":"\w+",', CASE
  WHEN kind = 'remote' THEN '{"default_state":"shared","needs_subscriptions":true,"live_resources":true,'
  WHEN manifest LIKE '{"kind":"sdk",%' THEN '{"default_state":"per_caller","needs_subscriptions":true,'
  WHEN manifest LIKE '{"kind":"kit",%' THEN '{"default_state":"stateless","has_steps":true,'
  ELSE '{"default_state":"stateless",'
END);

UPDATE remote_offers
SET manifest = regexp_replace(manifest, '^\{"kind":"\w+",', '{"default_state":"shared","needs_subscriptions":true,');

CREATE TABLE "pauses" (
    "tenant_id" TEXT NOT NULL,
    "project_slug" TEXT NOT NULL,
    "server_slug" TEXT NOT NULL,

    CONSTRAINT "pauses_pkey" PRIMARY KEY ("tenant_id","project_slug","server_slug")
);

ALTER TABLE "pauses" ADD CONSTRAINT "pauses_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

INSERT INTO pauses SELECT p.tenant_id, p.slug, s.slug FROM servers s JOIN projects p ON p.id = s.project_id WHERE s.paused;
