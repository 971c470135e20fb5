import type { Readable } from 'node:stream';
import { AuditExport } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CSV_TYPE } from '../../core/csv.ts';
import { Handlers } from '../../core/handlers.ts';
import type { Principal } from '../../core/principal.ts';
import { AuditReader, type AuditScope } from './audit-reader.ts';

const TYPES = { csv: CSV_TYPE, ndjson: 'application/x-ndjson' };
const ALL: AuditScope = { tenantId: undefined, projectId: undefined };

/** A token of one project sees only that project's entries. */
const auditScopeOf = ({ projectId }: Principal, tenantId: string): AuditScope => ({
  tenantId,
  projectId: projectId ?? undefined,
});

@Injectable()
export class AuditApi {
  constructor(
    handlers: Handlers,
    private readonly entries: AuditReader,
  ) {
    handlers.add({
      'GET /v1/tenants/:tid/audit': ({ by, tid, query }) => this.entries.list(auditScopeOf(by, tid), query),
      'GET /v1/tenants/:tid/audit/export': ({ by, tid, query, reply }) =>
        this.#download(auditScopeOf(by, tid), query, reply),
      'GET /v1/me/changes': ({ by, query }) => this.entries.changesBy(by.actor, query.trace_id),
      'GET /v1/audit': ({ query }) => this.entries.list(ALL, query),
      'GET /v1/audit/export': ({ query, reply }) => this.#download(ALL, query, reply),
    });
  }

  #download(scope: AuditScope, query: AuditExport, reply: FastifyReply): Readable {
    reply
      .type(TYPES[query.format])
      .header('content-disposition', `attachment; filename="berth-audit.${query.format}"`);
    return this.entries.export(scope, query);
  }
}
