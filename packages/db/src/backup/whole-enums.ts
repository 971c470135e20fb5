import type { Migration } from '../migrate.ts';

const ADDITION = /^ALTER TYPE ("\w+") ADD VALUE ('\w+');$/gm;
const CREATION = /^CREATE TYPE ("\w+") AS ENUM \((.+)\);$/gm;

/**
 * The same migrations, in which each enum is created with all the values that later ones add.
 * Before version 17, PostgreSQL lets no transaction use a value that it has added, and a restore is one transaction.
 */
export function withWholeEnums(migrations: Migration[]): Migration[] {
  const additions = migrations.flatMap(({ sql }) => [...sql.matchAll(ADDITION)]);
  const whole = (_statement: string, type: string, first: string) => {
    const later = additions.filter(([, name]) => name === type).map(([, , value]) => value);
    return `CREATE TYPE ${type} AS ENUM (${[first, ...later].join(', ')});`;
  };
  return migrations.map((each) => ({
    ...each,
    sql: each.sql.replace(ADDITION, '').replace(CREATION, whole),
  }));
}
