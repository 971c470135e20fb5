import { Changes } from '@berth/cluster';
import {
  type Login,
  notFound,
  type Page,
  type PageQuery,
  type Settings,
  unauthenticated,
} from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { subject } from '../../core/access-changes.ts';
import { auditPerson } from '../../core/audit-log.ts';
import { Cookies } from '../../core/cookies.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { pageFrom } from '../../core/pages.ts';
import { asAuthor, type Origin, type SignedIn } from '../../core/principal.ts';
import { mintToken } from '../../core/token-text.ts';

const NAME_LENGTH = 200;

/** A person who has just proved who they are, and how they did. */
export interface VerifiedPerson {
  person: { id: string; email: string };
  method: 'password' | 'provider' | 'link' | 'browser';
  /** The hash that a password was checked against. */
  passwordHash?: string | null;
}

export const wrongPassword = () => unauthenticated('The e-mail address or the password is wrong.');

/** Checking a password is slow. A password change during the check ends existing logins, and would miss the new one. */
async function lockPassword(tx: Transaction, id: string, hash: string): Promise<void> {
  const rows =
    await tx.$executeRaw`SELECT FROM people WHERE id = ${id} AND password_hash = ${hash} FOR SHARE`;
  if (rows === 0) throw wrongPassword();
}

@Injectable()
export class Logins {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly cookies: Cookies,
    private readonly changes: Changes,
  ) {}

  /** Resolves to the login's secret. */
  async open(
    tx: Transaction,
    { person, method, passwordHash }: VerifiedPerson,
    origin: Origin,
    { kind, name }: Pick<Login, 'kind' | 'name'>,
  ): Promise<string> {
    if (passwordHash) await lockPassword(tx, person.id, passwordHash);
    const { token, hash } = mintToken();
    const id = newId();
    const expiresAt = new Date(Date.now() + this.settings.limits[`${kind}_login_ms`]);
    await tx.login.createMany({
      data: { id, personId: person.id, hash, kind, name, address: origin.address, expiresAt },
    });
    await auditPerson(tx, asAuthor(person, origin), person.id, 'sign_in.succeed', {
      method,
      kind,
      login_id: id,
    });
    return token;
  }

  /** Always creates a new secret, which prevents session fixation. */
  async signInBrowser(reply: FastifyReply, proof: VerifiedPerson, origin: Origin): Promise<void> {
    const name = (reply.request.headers['user-agent'] ?? 'A browser').slice(0, NAME_LENGTH);
    const secret = await this.prisma.$transaction((tx) =>
      this.open(tx, proof, origin, { kind: 'browser', name }),
    );
    this.cookies.set(reply, 'login', secret, this.settings.limits.browser_login_ms);
  }

  async list(by: SignedIn, query: PageQuery): Promise<Page<Login>> {
    const rows = await this.prisma.login.findMany({
      where: { personId: by.id, expiresAt: { gt: new Date() }, id: { lt: query.cursor } },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', (row) => ({
      id: row.id,
      kind: row.kind as Login['kind'],
      name: row.name,
      address: row.address,
      current: row.id === by.login.id,
      last_used_at: row.lastUsedAt.toISOString(),
      expires_at: row.expiresAt.toISOString(),
      created_at: row.createdAt.toISOString(),
    }));
  }

  async close(by: SignedIn, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const { count } = await tx.login.deleteMany({ where: { id, personId: by.id } });
      if (count === 0) throw notFound('You have no such login, or it has already ended.');
      await auditPerson(tx, by, by.id, 'sign_in.end', { login_id: id });
    });
    await this.changes.announce(subject.login(id));
  }
}
