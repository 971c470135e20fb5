import { isDeepStrictEqual } from 'node:util';
import {
  type Connection,
  ConnectionName,
  invalid,
  notFound,
  type Page,
  type PageQuery,
  type SetConnection,
  type Settings,
  tooLarge,
} from '@berth/contracts';
import { Prisma, PrismaClient, purposeOfClientSecret, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { Outbound } from '../../core/outbound.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { pageFrom } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { Revisions } from '../projects/revisions.ts';
import { sealingOf } from '../secrets/secrets.service.ts';
import { CredentialWriter } from './credential-writer.ts';
import { type OAuthSetup, setUpOAuth } from './oauth-setup.ts';
import {
  describer,
  oauthOf,
  redirectUriOf,
  type StoredConnection,
  WITH_PROJECT,
} from './stored-connection.ts';

const MOST_IN_A_PROJECT = 200;

const WITH_HOLDERS = {
  ...WITH_PROJECT,
  _count: { select: { credentials: { where: { personId: { not: null }, value: { not: '' } } } } },
  credentials: {
    where: { tokenId: { not: null } },
    select: { holder: true, generation: true, token: { select: { name: true } } },
  },
} as const;

/** The fields that a person consents to when they connect. A change to any of them deletes the credentials. */
const agreedFieldsOf = (row: Pick<StoredConnection, 'hosts' | 'header' | 'parameter' | 'oauth'>) => [
  row.hosts.toSorted(),
  row.header,
  row.parameter,
  oauthOf(row),
];

@Injectable()
export class Connections {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly outbound: Outbound,
    private readonly revisions: Revisions,
    private readonly writer: CredentialWriter,
  ) {}

  async list({ id: projectId }: OwnedProject, query: PageQuery, name?: string): Promise<Page<Connection>> {
    const rows = await this.prisma.connection.findMany({
      where: { projectId, name: { gt: query.cursor, equals: name } },
      include: WITH_HOLDERS,
      orderBy: { name: 'asc' },
      take: query.limit + 1,
    });
    const describe = await describer(this.prisma, rows);
    return pageFrom(rows, query, 'name', (row) => ({
      ...describe(row),
      header: row.header,
      parameter: row.parameter,
      oauth: oauthOf(row),
      has_client_secret: row.clientSecret !== '',
      redirect_uri: redirectUriOf(this.settings.publicUrl, row),
      people: row._count.credentials,
      tokens: row.credentials.map(({ holder, token, generation }) => ({
        id: holder,
        name: token?.name ?? '',
        is_refused: !generation,
      })),
      updated_at: row.updatedAt.toISOString(),
    }));
  }

  async find(project: OwnedProject, name: string): Promise<Connection | undefined> {
    return (await this.list(project, { limit: 1 }, name)).data[0];
  }

  async set(by: Actor, project: OwnedProject, name: string, request: SetConnection): Promise<Connection> {
    const problem = ConnectionName.safeParse(name).error?.issues[0];
    if (problem) throw invalid(`A connection's name ${problem.message}.`);
    const { header, parameter, help = null } = request;
    const { oauth, hosts, clientSecret } = await this.#setUp(project, name, request);
    const fields = { ...sealingOf({ hosts, header, parameter }), oauth };
    const key = { projectId: project.id, name };
    const revised = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const before = await tx.connection.findUnique({ where: { projectId_name: key } });
      if (!before && (await tx.connection.count({ where: { projectId: project.id } })) >= MOST_IN_A_PROJECT)
        throw tooLarge(`A project may have ${MOST_IN_A_PROJECT} connections. Delete one.`);
      const id = before?.id ?? newId();
      const asksAgain = before !== null && !isDeepStrictEqual(agreedFieldsOf(before), agreedFieldsOf(fields));
      const { count } = asksAgain
        ? await tx.credential.deleteMany({ where: { connectionId: id } })
        : { count: 0 };
      const old = before && oauthOf(before);
      // Otherwise an editor could point `token_url` at their own server and receive the client secret.
      const keepsSecret =
        clientSecret === undefined &&
        old?.token_url === oauth?.token_url &&
        old?.client_id === oauth?.client_id;
      const data = {
        ...fields,
        oauth: oauth ?? Prisma.DbNull,
        help: help || null,
        clientSecret: keepsSecret
          ? undefined
          : clientSecret
            ? await this.sealer.seal(purposeOfClientSecret({ id }), clientSecret)
            : '',
        revision: (before?.revision ?? 1) + Number(asksAgain),
        updatedAt: new Date(),
      };
      await tx.connection.upsert({ where: { id }, create: { id, ...key, ...data }, update: data });
      const details = {
        type: request.type,
        hosts: fields.hosts,
        token_url: oauth?.token_url,
        credentials_deleted: count,
      };
      await audit(tx, by, project, { action: 'connection.set', target: `connection:${name}`, details });
      return this.revisions.raise(tx, [project.id]);
    });
    await this.revisions.announce(revised);
    return await this.#get(project, name);
  }

  async delete(by: Actor, project: OwnedProject, name: string): Promise<void> {
    const { id } = await this.#row(project, name);
    const revised = await this.prisma.$transaction(async (tx) => {
      await tx.connection.deleteMany({ where: { id } });
      await audit(tx, by, project, { action: 'connection.delete', target: `connection:${name}` });
      return this.revisions.raise(tx, [project.id]);
    });
    await this.revisions.announce(revised);
  }

  async setForToken(
    by: Actor,
    project: OwnedProject,
    name: string,
    tokenId: string,
    access: string,
  ): Promise<Connection> {
    await this.writer.store(by, await this.#row(project, name), { tokenId }, { access });
    return await this.#get(project, name);
  }

  async deleteForToken(by: Actor, project: OwnedProject, name: string, tokenId: string): Promise<void> {
    await this.writer.delete(by, await this.#row(project, name), { tokenId });
  }

  async #setUp(
    project: OwnedProject,
    name: string,
    request: SetConnection,
  ): Promise<Omit<OAuthSetup, 'oauth'> & { oauth: OAuthSetup['oauth'] | null }> {
    if (request.type === 'key') return { oauth: null, hosts: request.hosts, clientSecret: null };
    const { type: _type, header: _header, parameter: _parameter, help: _help, ...asked } = request;
    const before = (await this.find(project, name))?.oauth;
    // Registering again would create another OAuth client, and every person would have to reconnect.
    const registered = asked.mcp_url && !asked.client_id && before?.mcp_url === asked.mcp_url && before;
    const known = registered ? { client_id: registered.client_id, client_auth: registered.client_auth } : {};
    const redirectUri = redirectUriOf(this.settings.publicUrl, { projectId: project.id, name });
    return await setUpOAuth({ ...known, ...asked }, redirectUri, this.outbound.forProjects([project]));
  }

  async #get(project: OwnedProject, name: string): Promise<Connection> {
    const connection = await this.find(project, name);
    if (connection) return connection;
    throw notFound('This project has no such connection.');
  }

  async #row({ id: projectId }: OwnedProject, name: string): Promise<StoredConnection> {
    const row = await this.prisma.connection.findUnique({
      where: { projectId_name: { projectId, name } },
      include: WITH_PROJECT,
    });
    if (row) return row;
    throw notFound('This project has no such connection.');
  }
}
