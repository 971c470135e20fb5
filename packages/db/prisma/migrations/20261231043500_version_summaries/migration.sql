ALTER TABLE "versions" ADD COLUMN "summary" TEXT;

-- PostgreSQL cannot look into JSON that has \u0000 or half of a surrogate pair, and tenants' text may.
-- So \u escapes are hidden while it looks, and put back afterwards.
CREATE FUNCTION readable_json(document text) RETURNS json LANGUAGE sql AS $$
  SELECT replace(replace(document, '\\', '\u005c'), '\u', chr(127) || 'escape:')::json
$$;

UPDATE versions SET summary = replace(json_build_object(
  'name', readable_json(manifest) -> 'info' -> 'name',
  'auth', readable_json(settings) -> 'auth',
  'tools', (
    SELECT coalesce(json_agg(tool -> 'name' ORDER BY place), '[]')
    FROM json_array_elements(readable_json(manifest) -> 'tools') WITH ORDINALITY AS tools (tool, place)
  )
)::text, chr(127) || 'escape:', '\u');

ALTER TABLE "versions" ALTER COLUMN "summary" SET NOT NULL;

ALTER TABLE "servers" ADD COLUMN "first_issuer" TEXT;

UPDATE servers SET first_issuer = firsts.issuer FROM (
  SELECT DISTINCT ON (1, 2) s.project_id, coalesce(member ->> 'slug', member #>> '{}') AS slug,
    readable_json(v.settings) -> 'identity_provider' ->> 'issuer' AS issuer
  FROM versions v JOIN servers s ON s.live_version_id = v.id,
    json_array_elements(readable_json(v.settings) -> 'compose' -> 'servers') AS member
  WHERE readable_json(v.settings) -> 'identity_provider' IS NOT NULL
  ORDER BY 1, 2, s.created_at
) AS firsts
WHERE servers.project_id = firsts.project_id AND servers.slug = firsts.slug;

UPDATE servers SET first_issuer = readable_json(v.settings) -> 'identity_provider' ->> 'issuer'
FROM versions v WHERE v.id = live_version_id AND readable_json(v.settings) -> 'identity_provider' IS NOT NULL;

DROP FUNCTION readable_json;
