import { type Changes, CoherentCache } from '@berth/cluster';
import { type ConnectionStatus, matchesHost, OAuthSettings, Recording, subject } from '@berth/contracts';
import {
  type Prisma,
  type PrismaClient,
  purposeOfClientSecret,
  purposeOfCredential,
  type Sealer,
  retryOnOutage,
} from '@berth/db';
import { type Fetch, type Grant, OAuthClient, OAuthFailure } from './oauth-client.ts';
import { lockRefresh } from './refresh-lock.ts';
import { storedGrant } from './stored-grant.ts';

/** The pause after a failed refresh, if the old token still works. */
const RETRY_MS = 5000;

export interface CredentialKey {
  projectId: string;
  connection: string;
  /** The caller's identity. */
  holder: string;
}

const INCLUDE = {
  connection: { include: { project: true } },
  token: { select: { lineage: true, personId: true } },
} as const;
type Row = Prisma.CredentialGetPayload<{ include: typeof INCLUDE }>;
type Held = Row & { grant: Grant; retryAt?: number };

const textOf = ({ projectId, connection, holder }: CredentialKey) =>
  `credential ${projectId} ${connection} ${holder}`;

export function statusOf(
  row: Pick<Row, 'value' | 'expiresAt' | 'renewAt' | 'knowsOfCapture'> | undefined,
  recording: unknown,
): ConnectionStatus {
  if (!row) return 'missing';
  if (!row.value || (!row.renewAt && row.expiresAt && row.expiresAt <= new Date())) return 'expired';
  return row.knowsOfCapture || !Recording.parse(recording).capture_connected ? 'connected' : 'unconfirmed';
}

interface Options {
  prisma: PrismaClient;
  sealer: Sealer;
  changes: Changes;
  fetchFor(project: Row['connection']['project']): Fetch;
}

/** Reads callers' credentials, and keeps them fresh. Two refreshes at once can make a service revoke the whole grant. */
export class Credentials {
  readonly #cache: CoherentCache<Held>;
  /** By generation. */
  readonly #renewing = new Map<string, Promise<void>>();

  constructor(private readonly options: Options) {
    const dependsOn = ({ connection, holder, token }: Held) => [
      subject.project(connection.projectId),
      subject.tenant(connection.project.tenantId),
      subject.person(token?.personId ?? holder),
      ...[holder, ...(token?.lineage ?? [])].map(subject.token),
    ];
    this.#cache = new CoherentCache(options.changes, { max: 50_000, dependsOn }, (text) => this.#load(text));
  }

  async has(key: CredentialKey): Promise<boolean> {
    return (await this.#held(key)) !== undefined;
  }

  /** Undefined unless the caller has a credential for this host. Rejects with `OAuthFailure` if a refresh fails for now. */
  async valueFor(key: CredentialKey, url: URL): Promise<string | undefined> {
    let held = await this.#held(key);
    if (held?.renewAt && held.renewAt <= new Date()) {
      const stale = held;
      const stillWorks = () => stale.expiresAt !== null && stale.expiresAt > new Date();
      if (!stillWorks() || Date.now() >= (stale.retryAt ?? 0))
        await this.#renew(key, stale).catch((error: unknown) => {
          stale.retryAt = Date.now() + RETRY_MS;
          if (!stillWorks()) throw error;
        });
      held = await this.#held(key);
    }
    return held && matchesHost(held.connection.hosts, url) ? held.grant.access : undefined;
  }

  /** The service has answered 401 to `value`. If `isFinal`, or it cannot be refreshed, its holder must connect again. */
  async refused(key: CredentialKey, value: string, isFinal: boolean): Promise<void> {
    const held = await this.#held(key);
    if (held?.grant.access !== value) return;
    await (held.grant.refresh && !isFinal ? this.#renew(key, held) : this.#end(key, held));
  }

  /** Call it after a change to one credential has committed. */
  changed(key: CredentialKey): Promise<void> {
    return this.#cache.invalidate(textOf(key));
  }

  async #held(key: CredentialKey): Promise<Held | undefined> {
    const held = await this.#cache.get(textOf(key));
    const hasRunOut = held && !held.renewAt && held.expiresAt && held.expiresAt <= new Date();
    return hasRunOut ? undefined : held;
  }

  async #load(text: string): Promise<Held | undefined> {
    const { prisma, sealer } = this.options;
    const [, projectId, name, ...holder] = text.split(' ');
    const where = { holder: holder.join(' '), connection: { projectId, name } };
    const row = await prisma.credential.findFirst({ where, include: INCLUDE });
    if (!row || statusOf(row, row.connection.project.recording) !== 'connected') return undefined;
    const plain = await sealer.unseal(purposeOfCredential(row), row.value);
    return plain === undefined ? undefined : { ...row, grant: JSON.parse(plain) as Grant };
  }

  /** Resolves when this generation has been replaced or ended, by this node or another. */
  #renew(key: CredentialKey, held: Held): Promise<void> {
    let renewing = this.#renewing.get(held.generation);
    if (!renewing) {
      renewing = lockRefresh(this.options.prisma, held)
        .then((lockedUntil) => (lockedUntil ? this.#refresh(key, held, lockedUntil) : this.changed(key)))
        .finally(() => this.#renewing.delete(held.generation));
      this.#renewing.set(held.generation, renewing);
    }
    return renewing;
  }

  async #refresh(key: CredentialKey, held: Held, lockedUntil: Date): Promise<void> {
    const { sealer } = this.options;
    const { connection } = held;
    const secret =
      connection.clientSecret &&
      (await sealer.unseal(purposeOfClientSecret(connection), connection.clientSecret));
    const client = new OAuthClient(
      OAuthSettings.parse(connection.oauth),
      secret,
      this.options.fetchFor(connection.project),
    );
    let grant: Grant;
    try {
      grant = await client.refresh(held.grant.refresh ?? '');
    } catch (error) {
      if (error instanceof OAuthFailure && error.hasEnded) return await this.#end(key, held);
      await this.#update(held, { refreshingUntil: null }, lockedUntil);
      throw error;
    }
    await this.#update(held, await storedGrant(sealer, held, grant));
    await this.changed(key);
  }

  async #end(key: CredentialKey, held: Held): Promise<void> {
    await this.#update(held, { value: '', generation: '' });
    await this.changed(key);
  }

  /**
   * A rotated refresh token exists nowhere else, so the write is retried for as long as the database is down. Given
   * `lockedUntil`, it takes effect only if this node still holds the lock.
   */
  async #update(
    { connectionId, holder, generation }: Held,
    data: Prisma.CredentialUpdateManyMutationInput,
    lockedUntil?: Date,
  ): Promise<void> {
    const where = { connectionId, holder, generation, ...(lockedUntil && { refreshingUntil: lockedUntil }) };
    await retryOnOutage(() => this.options.prisma.credential.updateMany({ where, data }));
  }
}
