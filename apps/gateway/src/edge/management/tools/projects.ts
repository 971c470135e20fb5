import { PageQuery, SetPreset, Sql } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Projects } from '../../../accounts/projects/projects.service.ts';
import { Tables } from '../../../tables/tables.service.ts';
import { projectTool, tool, type Toolbox } from '../tool.ts';

/** Projects and their tables. */
@Injectable()
export class ProjectTools implements Toolbox {
  readonly tools;

  constructor(projects: Projects, tables: Tables) {
    this.tools = [
      tool(
        {
          name: 'list_projects',
          description:
            'Lists the projects that you can work in, with the data_url and publishable_key by which a page reads public tables.',
          effect: 'reads',
          input: PageQuery.strict(),
        },
        (query, { by }) => projects.list(by, query),
      ),
      projectTool(
        {
          name: 'run_sql',
          description:
            "Runs one PostgreSQL statement on the project's own tables, as its code would, and returns {rows, row_count}. Allowed: SELECT, INSERT, UPDATE, DELETE, TRUNCATE, and CREATE, ALTER or DROP of a table or an index, with plain functions and types and no schema names. Each statement is a transaction. A new table is private.",
          effect: 'destroys',
          input: Sql,
        },
        (sql, { by, project }) => tables.run(by, project, sql),
      ),
      projectTool(
        {
          name: 'list_tables',
          description: "Lists the project's tables, with their columns, presets and sizes.",
          effect: 'reads',
          input: z.strictObject({}),
        },
        (_input, { project }) => tables.list(project),
      ),
      projectTool(
        {
          name: 'set_table_preset',
          description:
            "Chooses who may use a table besides the project's code. A preset opens all its rows and columns, so keep private whatever holds personal data. Users can add rows to an open table, so code must read its own rows by id.",
          effect: 'changes',
          isRepeatable: true,
          input: SetPreset.extend({ table: z.string() }),
        },
        ({ table, ...preset }, { by, project }) => tables.setPreset(by, project, table, preset),
      ),
    ];
  }
}
