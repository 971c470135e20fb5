import { SetupError } from '@berth/contracts';
import { loadRecord } from '@berth/db';
import type pg from 'pg';
import { grantsFor } from '../presets.ts';
import { creation, quotedRolesOf, schemaOf } from '../roles.ts';
import { checkDefinition } from '../subset/check.ts';
import type { ProjectRecord } from './dump.ts';
import { becomeOwner, hasSchema } from './session.ts';

/** Restores projects' tables, each project in a transaction: one for all would run out of locks. */
export class ProjectLoader {
  readonly #made: string[] = [];
  #current: { id: string; leave: string } | undefined;

  constructor(private readonly client: pg.Client) {}

  async load(record: ProjectRecord): Promise<void> {
    if (record.type === 'project') return await this.#begin(record.id);
    const id = this.#current?.id;
    if (!id) throw new Error('The record belongs to no project.');
    if (record.type === 'definition') {
      await checkDefinition(record.sql);
      await this.client.query(record.sql);
    } else if (record.type === 'preset') await this.client.query(grantsFor(id, record.table, record.preset));
    else await loadRecord(this.client, schemaOf(id), record);
  }

  async commit(): Promise<void> {
    if (!this.#current) return;
    await this.client.query(`${this.#current.leave}; COMMIT`);
    this.#made.push(this.#current.id);
    this.#current = undefined;
  }

  /** Roles stay. They belong to the whole server, where the backup's source may be using them. */
  async undo(): Promise<void> {
    await this.client.query('ROLLBACK');
    for (const id of this.#made) await this.client.query(`DROP SCHEMA ${quotedRolesOf(id).owner} CASCADE`);
  }

  async #begin(id: string): Promise<void> {
    await this.commit();
    if (await hasSchema(this.client, id)) {
      throw new SetupError(
        `The database for projects' tables is not empty: it has the schema ${schemaOf(id)}. Use a new one, or drop what an interrupted restore left.`,
      );
    }
    await this.client.query(`BEGIN; ${creation(id)}`);
    this.#current = { id, leave: await becomeOwner(this.client, id) };
  }
}
