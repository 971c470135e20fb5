import { AuditEntry, AuditExport, AuditQuery, pageOf } from '@berth/contracts';
import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { Principal } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { AuditReader, type Sight } from './audit-reader.ts';

const TYPES = { csv: 'text/csv; charset=utf-8', ndjson: 'application/x-ndjson' };
const ALL: Sight = { tenantId: undefined, projectId: undefined };

/** A token of one project sees only that project's entries. */
const sightOf = ({ projectId }: Principal, tenantId: string): Sight => ({
  tenantId,
  projectId: projectId ?? undefined,
});

@ApiTags('Audit')
@Controller('v1')
export class AuditController {
  constructor(private readonly entries: AuditReader) {}

  @Get('tenants/:tid/audit')
  @Operation('Read the audit log, newest first', { permission: 'read', reply: pageOf(AuditEntry) })
  list(
    @Who() reader: Principal,
    @Param('tid') tid: string,
    @Query({ schema: AuditQuery }) query: AuditQuery,
  ) {
    return this.entries.list(sightOf(reader, tid), query);
  }

  @Get('tenants/:tid/audit/export')
  @Operation('Download the audit log', { permission: 'read', status: 200 })
  export(
    @Who() reader: Principal,
    @Param('tid') tid: string,
    @Query({ schema: AuditExport }) query: AuditExport,
  ) {
    return this.#download(sightOf(reader, tid), query);
  }

  @Get('audit')
  @Operation("Read the installation's entries and every tenant's", {
    permission: 'operator',
    reply: pageOf(AuditEntry),
  })
  listAll(@Query({ schema: AuditQuery }) query: AuditQuery) {
    return this.entries.list(ALL, query);
  }

  @Get('audit/export')
  @Operation("Download the installation's entries and every tenant's", {
    permission: 'operator',
    status: 200,
  })
  exportAll(@Query({ schema: AuditExport }) query: AuditExport) {
    return this.#download(ALL, query);
  }

  #download(sight: Sight, query: AuditExport): StreamableFile {
    const disposition = `attachment; filename="berth-audit.${query.format}"`;
    return new StreamableFile(this.entries.export(sight, query), { type: TYPES[query.format], disposition });
  }
}
