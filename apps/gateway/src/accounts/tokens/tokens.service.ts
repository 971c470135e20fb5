import { Changes } from '@berth/cluster';
import {
  type CreatedToken,
  type CreateToken,
  forbidden,
  holdsScope,
  invalid,
  notFound,
  OWN_SCOPES,
  type Page,
  type PageQuery,
  type Settings,
  type Token,
} from '@berth/contracts';
import { deleteVolumesOfGoneCallers, type Prisma, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, type Place } from '../../core/audit-log.ts';
import { DeletedFiles } from '../../core/deleted-files.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { findServer, type OwnedProject } from '../../core/owned-project.ts';
import { pageFrom } from '../../core/pages.ts';
import { lacksScope, requirePermission, requireWholeTenant } from '../../core/permission-checks.ts';
import { type Actor, type Principal, scopesIn } from '../../core/principal.ts';
import { mintToken } from '../../core/token-text.ts';
import { scopesInForce } from '../access/token-scopes.ts';
import { lockAndRequireMember } from '../members/tenant-access.ts';

const WITH_SERVER = { server: { select: { slug: true } } } as const;

const present = (row: Prisma.TokenGetPayload<{ include: typeof WITH_SERVER }>, held = row.scopes): Token => ({
  id: row.id,
  name: row.name,
  scopes: held,
  withheld_scopes: row.scopes.filter((scope) => !held.includes(scope)),
  server: row.server?.slug ?? null,
  project_id: row.projectId,
  expires_at: row.expiresAt?.toISOString() ?? null,
  last_used_at: row.lastUsedAt?.toISOString() ?? null,
  created_by: row.createdBy,
  created_at: row.createdAt.toISOString(),
});

/** A project's live tokens, and those of its whole tenant for someone who holds the scope in all of it. */
function visibleTo(
  principal: Principal,
  { id, tenantId }: OwnedProject,
  scope: string,
): Prisma.TokenWhereInput {
  const seesAll = !principal.projectId && holdsScope(scopesIn(principal, { tenantId }), scope);
  return { tenantId, revokedAt: null, OR: [{ projectId: id }, ...(seesAll ? [{ projectId: null }] : [])] };
}

/** A token for the whole tenant is audited under the tenant, not under the project in the URL. */
const placeOf = ({ tenantId, projectId }: { tenantId: string; projectId: string | null }): Place =>
  projectId ? { id: projectId, tenantId } : { tenantId };

/** The limit applies only if the creator is a token: a person's tokens outlast their login. */
function expiryOf(maker: Principal, requested: string | null | undefined): Date | null {
  const latest = maker.login ? null : maker.expiresAt;
  if (!requested) return latest;
  const expiresAt = new Date(requested);
  if (expiresAt.getTime() <= Date.now()) throw invalid('expires_at: is in the past.');
  // A time zone offset can move the date past the year 9999, which cannot be read back from the database.
  if (expiresAt.getUTCFullYear() > 9999)
    throw invalid('expires_at: is too far off. Leave it out for no expiry.');
  if (latest && expiresAt > latest) {
    throw invalid(`expires_at: a token cannot outlive its maker, which expires at ${latest.toISOString()}.`);
  }
  return expiresAt;
}

/** Refuses scopes with which a token could do nothing, and warns of those that do less than they seem to. */
function checkUse(scopes: string[], server: string | null | undefined): string[] {
  if (holdsScope(scopes, 'mcp')) return [];
  const berths = scopes.filter((scope) => OWN_SCOPES.some((own) => own === scope));
  if (server && berths.length === scopes.length) {
    const message = `must include mcp. A token that is limited to "${server}" can only call it, so this one could do nothing`;
    throw invalid(`scopes: ${message}.`, { errors: [{ field: 'scopes', message }] });
  }
  return server || berths.length === 0
    ? ['It lacks the scope mcp, so it can call only a public server.']
    : [];
}

@Injectable()
export class Tokens {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async create(by: Actor, project: OwnedProject, request: CreateToken): Promise<CreatedToken> {
    const scopes = [...new Set(request.scopes)];
    const lacking = scopes.filter((scope) => !holdsScope(scopesIn(by, project), scope));
    if (lacking.length > 0) {
      throw lacksScope(`A token cannot grant what it lacks: ${lacking.join(', ')}.`, lacking);
    }
    if (request.whole_tenant) {
      requireWholeTenant(by);
      requirePermission(by, 'manage', { tenantId: project.tenantId });
      if (request.server) throw invalid('whole_tenant: cannot go with `server`.');
    }
    const warnings = checkUse(scopes, request.server);
    const { token_depth } = this.settings.limits;
    if (by.tokenAncestry.lineage.length >= token_depth) {
      throw forbidden(
        `This token is the last of ${token_depth} that each made the next (token_depth). Use an earlier one.`,
      );
    }
    const expiresAt = expiryOf(by, request.expires_at);
    const { token, hash } = mintToken();
    const { id: projectId, tenantId } = project;
    const { name, server: slug } = request;
    return this.prisma.$transaction(async (tx) => {
      await lockAndRequireMember(tx, by, tenantId);
      const server = slug ? await findServer(tx, project, slug) : null;
      const row = await tx.token.create({
        data: {
          id: newId(),
          tenantId,
          projectId: request.whole_tenant ? null : projectId,
          serverId: server?.id,
          name,
          hash,
          scopes,
          expiresAt,
          createdBy: by.actor,
          ...by.tokenAncestry,
        },
        include: WITH_SERVER,
      });
      const created = present(row);
      await audit(tx, by, placeOf(row), {
        action: 'token.create',
        target: `token:${row.id}`,
        details: { name, scopes, server: created.server, expires_at: created.expires_at },
      });
      return { ...created, token, warnings };
    });
  }

  async list(reader: Principal, project: OwnedProject, query: PageQuery): Promise<Page<Token>> {
    const rows = await this.prisma.token.findMany({
      where: { ...visibleTo(reader, project, 'read'), id: { lt: query.cursor } },
      include: WITH_SERVER,
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    const held = await Promise.all(rows.map((row) => scopesInForce(this.prisma, row)));
    return pageFrom(rows, query, 'id', (row) => present(row, held[rows.indexOf(row)] ?? []));
  }

  /** Also revokes the tokens that it created, and the tokens that those created. */
  async revoke(by: Actor, project: OwnedProject, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const [token] = await tx.token.updateManyAndReturn({
        where: { ...visibleTo(by, project, 'manage'), id },
        data: { revokedAt: new Date() },
      });
      if (!token) throw notFound('No token has that id, or it is already revoked.');
      const { count } = await tx.token.updateMany({
        where: { tenantId: project.tenantId, revokedAt: null, lineage: { has: id } },
        data: { revokedAt: token.revokedAt },
      });
      await deleteVolumesOfGoneCallers(tx, project.tenantId);
      await audit(tx, by, placeOf(token), {
        action: 'token.revoke',
        target: `token:${id}`,
        details: { name: token.name, ...(count > 0 && { descendants: count }) },
      });
    });
    await this.changes.announce(subject.token(id));
    await this.deletedFiles.announce();
  }
}
