import { pageOf } from '../api/common.ts';
import { SetPreset, Sql, SqlResult, Table } from '../api/data.ts';
import { operations } from './operation.ts';

export const TABLES = operations({
  'GET /v1/projects/:pid/tables': {
    id: 'tables_list',
    summary: "List the project's tables",
    permission: 'read',
    reply: pageOf(Table),
    tool: {
      name: 'list_tables',
      description: "Lists the project's tables, with their columns, presets and sizes.",
      effect: 'reads',
    },
  },
  'PATCH /v1/projects/:pid/tables/:name': {
    id: 'tables_setPreset',
    summary: 'Choose who may use a table',
    permission: 'manage',
    body: SetPreset,
    reply: Table,
    tool: {
      name: 'set_table_preset',
      description:
        "Chooses who may use a table besides the project's code. A preset opens all its rows and columns, so keep private whatever holds personal data. Users can add rows to an open table, so code must read its own rows by id.",
      effect: 'changes',
      isRepeatable: true,
      names: { name: 'table' },
    },
  },
  'POST /v1/projects/:pid/sql': {
    id: 'tables_run',
    summary: "Run one statement, as the project's code would at /data/{pid}/sql",
    permission: 'manage',
    body: Sql,
    reply: SqlResult,
    tool: {
      name: 'run_sql',
      description:
        "Runs one PostgreSQL statement on the project's own tables, as its code would, and returns {rows, row_count}. Allowed: SELECT, INSERT, UPDATE, DELETE, TRUNCATE, and CREATE, ALTER or DROP of a table or an index, with plain functions and types and no schema names. Each statement is a transaction. A new table is private.",
      effect: 'destroys',
    },
  },
});
