/** Raw queries for the hot path of tasks. Through Prisma, each costs several times as much. */
import type pg from 'pg';
import { Prisma } from './generated/client.ts';

export type Query = <Row>(statement: Prisma.Sql) => Promise<Row[]>;

export const { sql } = Prisma;

export const queryOn =
  (pool: pg.Pool): Query =>
  async <Row>({ text, values }: Prisma.Sql) =>
    (await pool.query(text, values)).rows as Row[];

export const columnOf = (field: string) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Text that LIKE matches as it stands. Prisma's `contains` does not escape its pattern. */
export const escapeLike = (text: string) => text.replace(/[\\%_]/g, '\\$&');

/** A select list whose rows have Prisma's names. */
export const fieldsOf = (select: object) =>
  Prisma.raw(
    Object.keys(select)
      .map((field) => `${columnOf(field)} AS "${field}"`)
      .join(),
  );
