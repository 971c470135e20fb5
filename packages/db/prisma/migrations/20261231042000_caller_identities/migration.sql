-- A caller from an identity provider is now known by their id and their issuer, with a space between.
-- A task came by its own server or by a composed one. Where those name several issuers, it could be any
-- one's, so it is left to no caller. The project's members still see it.
WITH issuers AS (
  SELECT v.id AS version_id, s.project_id,
    substring(v.settings FROM '"identity_provider":\{"issuer":"([^"]+)"') AS issuer,
    v.settings LIKE '%"compose":{%' AS is_composed
  FROM versions v JOIN servers s ON s.id = v.server_id
), found AS (
  SELECT t.id, min(i.issuer) AS issuer
  FROM tasks t JOIN issuers i ON i.project_id = t.project_id AND (i.version_id = t.version_id OR i.is_composed)
  WHERE t.caller_id LIKE 'external-%' AND i.issuer IS NOT NULL
  GROUP BY t.id HAVING count(DISTINCT i.issuer) = 1
)
UPDATE tasks SET caller_id = caller_id || ' ' || found.issuer FROM found WHERE tasks.id = found.id;

-- An anonymous caller was known by their address, which strangers can share.
UPDATE tasks SET caller_id = 'anonymous-' || replace(id, '-', '') WHERE caller_id LIKE 'anonymous-%';
