import type { Transaction } from '../database.ts';

/**
 * Deletes the volumes of the tokens and people who can never call again, in one tenant or in all. An operator can
 * call without membership, so a removed operator loses only the volumes made before the removal.
 */
export const deleteVolumesOfGoneCallers = (
  client: Transaction,
  tenantId: string | null = null,
) => client.$executeRaw`
  DELETE FROM volumes v USING servers s, projects p
  WHERE s.id = v.server_id AND p.id = s.project_id AND (${tenantId}::text IS NULL OR p.tenant_id = ${tenantId})
    AND CASE v.owner_kind
      WHEN 'token' THEN NOT EXISTS (
        SELECT FROM tokens t
        WHERE t.id = v.owner AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now()))
      WHEN 'person' THEN NOT EXISTS (
        SELECT FROM people e LEFT JOIN members m ON m.person_id = e.id AND m.tenant_id = p.tenant_id
        WHERE e.id = v.owner AND (m.removed_at IS NULL OR (e.operator AND v.created_at > m.removed_at)))
    END`;

/**
 * The same for anonymous callers, whose identity is a digest of their session's id. A short session has no row, so
 * its volume's creation time counts as its last use.
 */
export const deleteVolumesOfGoneSessions = (client: Transaction, idleSince: Date) => client.$executeRaw`
  WITH known AS (
    SELECT 'anonymous-' || left(encode(sha256(convert_to(id, 'UTF8')), 'hex'), 32) AS owner, ended, seen_at
    FROM sessions WHERE server_id IS NOT NULL)
  DELETE FROM volumes WHERE id IN (
    SELECT v.id FROM volumes v LEFT JOIN known USING (owner)
    WHERE v.owner_kind = 'anonymous' AND (ended OR greatest(seen_at, v.created_at) < ${idleSince}))`;
