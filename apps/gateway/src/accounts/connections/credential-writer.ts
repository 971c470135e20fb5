import { Credentials, type Grant, storedGrant } from '@berth/connections';
import { conflict, notFound } from '@berth/contracts';
import { PrismaClient, Sealer, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { isRecorded, type StoredConnection } from './stored-connection.ts';

export type CredentialHolder = { personId: string; tokenId?: never } | { tokenId: string; personId?: never };

const idOf = (holder: CredentialHolder) => holder.personId ?? holder.tokenId;

export const hasChanged = () => conflict('The connection has changed since you opened it. Look at it again.');

/** Stores and deletes callers' credentials. No gateway code returns a credential's value. */
@Injectable()
export class CredentialWriter {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly credentials: Credentials,
  ) {}

  /** `connection` must be the revision that the holder was shown. */
  async store(
    by: Actor,
    connection: StoredConnection,
    holder: CredentialHolder,
    grant: Grant,
  ): Promise<void> {
    const key = { connectionId: connection.id, holder: idOf(holder) };
    const data = {
      ...(await storedGrant(this.sealer, key, grant)),
      // A token has no person who could agree to the recording of calls.
      knowsOfCapture: holder.tokenId !== undefined || isRecorded(connection),
      connectedAt: new Date(),
    };
    await this.#change(by, connection, holder, 'connection.connect', async (tx) => {
      // Checked under the lock, so that a member's removal or a change of hosts cannot race with this write.
      const { id, revision, project } = connection;
      if ((await tx.connection.count({ where: { id, revision } })) === 0) throw hasChanged();
      const { tenantId } = project;
      const isPresent = await (holder.tokenId === undefined
        ? by.isOperator ||
          tx.member.count({ where: { tenantId, personId: holder.personId, removedAt: null } })
        : tx.token.count({
            where: {
              id: holder.tokenId,
              tenantId,
              revokedAt: null,
              OR: [{ projectId: null }, { projectId: project.id }],
            },
          }));
      if (!isPresent)
        throw notFound(
          holder.tokenId
            ? 'No token of this project has that id, or it is revoked.'
            : 'There is no such connection.',
        );
      await tx.credential.upsert({
        where: { connectionId_holder: key },
        create: { ...key, ...holder, ...data },
        update: data,
      });
    });
  }

  /** The person agrees that their calls are recorded. */
  confirm(by: Actor, connection: StoredConnection): Promise<void> {
    return this.#change(by, connection, { personId: by.id }, 'connection.confirm', async (tx) => {
      await tx.credential.updateMany({
        where: { connectionId: connection.id, holder: by.id },
        data: { knowsOfCapture: true },
      });
    });
  }

  delete(by: Actor, connection: StoredConnection, holder: CredentialHolder): Promise<void> {
    return this.#change(by, connection, holder, 'connection.disconnect', async (tx) => {
      const { count } = await tx.credential.deleteMany({ where: { connectionId: connection.id, ...holder } });
      if (count === 0) throw notFound('There is no such credential at this connection.');
    });
  }

  async #change(
    by: Actor,
    { project, name }: StoredConnection,
    holder: CredentialHolder,
    action: `connection.${string}`,
    work: (tx: Transaction) => Promise<void>,
  ): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      await work(tx);
      await audit(tx, by, project, {
        action,
        target: `connection:${name}`,
        details: { token_id: holder.tokenId },
      });
    });
    await this.credentials.changed({ projectId: project.id, connection: name, holder: idOf(holder) });
  }
}
