import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import type pg from 'pg';

// TypeScript declares this only in its libraries for browsers.
declare const WebAssembly: {
  instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: Record<string, unknown> } }>;
};

const SCHEMA_FOLDER = new URL('../prisma/', import.meta.url);

/** Catalogue types that the adapter does not know, and what to read them as: "char", name and name[]. */
const READ_AS: Record<number, number> = { 18: 25, 19: 25, 1003: 1009 };
const CHARACTER = 6;

async function loadEngine(): Promise<void> {
  const glue = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg');
  const { instance } = await WebAssembly.instantiate(await readFile(glue.replace(/\.js$/, '.wasm')), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

// Once only: the bindings keep views of the first instance's memory.
await loadEngine();

/** The SQL that would turn the database's `public` schema into the Prisma schema; empty if they agree. */
export async function schemaDiff(connection: pg.PoolConfig): Promise<string> {
  const paths = (await readdir(SCHEMA_FOLDER)).filter((name) => name.endsWith('.prisma'));
  const files = await Promise.all(
    paths.map(async (path) => ({ path, content: await readFile(new URL(path, SCHEMA_FOLDER), 'utf8') })),
  );
  const factory = new PrismaPg(connection, { schema: 'public' });
  const adapter = await factory.connect();
  const pool = adapter.underlyingDriver();
  const query = pool.query.bind(pool) as (
    config: pg.QueryConfig,
    values: unknown[],
  ) => Promise<pg.QueryResult>;
  const queryRaw = adapter.queryRaw.bind(adapter);
  let characters: number[] = [];
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values: unknown[]) {
      const getTypeParser = (oid: number, format: 'text') =>
        config.types?.getTypeParser(READ_AS[oid] ?? oid, format);
      const result = await query({ ...config, types: { getTypeParser } as pg.CustomTypesConfig }, values);
      characters = result.fields.flatMap((field, index) => (field.dataTypeID === 18 ? [index] : []));
      for (const field of result.fields) field.dataTypeID = READ_AS[field.dataTypeID] ?? field.dataTypeID;
      return result;
    },
  });
  adapter.queryRaw = async (sql) => {
    const result = await queryRaw(sql);
    for (const index of characters) result.columnTypes[index] = CHARACTER;
    return result;
  };
  factory.connect = async () => adapter;

  const engine = await bindings.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(factory),
  );
  try {
    const { stdout, exitCode } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? '' : (stdout ?? '');
  } finally {
    await adapter.dispose();
  }
}
