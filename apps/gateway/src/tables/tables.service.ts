import { randomBytes } from 'node:crypto';
import { notFound, type Page, type SetPreset, type Sql, type SqlResult, type Table } from '@berth/contracts';
import { ProjectData } from '@berth/data';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../core/audit-log.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { whole } from '../core/pages.ts';
import type { Actor } from '../core/principal.ts';
import { Statements } from './statements.ts';

@Injectable()
export class Tables {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly data: ProjectData,
    private readonly statements: Statements,
  ) {}

  async list(project: OwnedProject): Promise<Page<Table>> {
    return whole(await this.data.tables(project.id));
  }

  async run({ id: keyId, name, origin }: Actor, project: OwnedProject, sql: Sql): Promise<SqlResult> {
    const tenant = await this.prisma.tenant.findUniqueOrThrow({ where: { id: project.tenantId } });
    const caller = { access: 'owner', keyId, name } as const;
    return this.statements.run({
      ...sql,
      project: { ...project, tenant },
      caller,
      // A caller who gets no reply finds the outcome under the trace id that they sent.
      parent: { traceId: origin.traceId, spanId: randomBytes(8).toString('hex') },
      traced() {},
    });
  }

  async setPreset(by: Actor, project: OwnedProject, name: string, { preset }: SetPreset): Promise<Table> {
    const tables = await this.data.tables(project.id);
    // SQL folds a name that is not in quotes.
    const table =
      tables.find((each) => each.name === name) ?? tables.find((each) => each.name === name.toLowerCase());
    if (!table) throw notFound('This project has no such table. Make it with CREATE TABLE first.');
    // The grants are in another database, so the audit entry is written first: no change is left unaudited.
    await audit(this.prisma, by, project, {
      action: 'table.preset',
      target: `table:${table.name}`,
      details: { from: table.preset, preset },
    });
    await this.data.setPreset(project.id, table.name, preset);
    return { ...table, preset };
  }
}
