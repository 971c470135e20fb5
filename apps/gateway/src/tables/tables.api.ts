import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { Tables } from './tables.service.ts';

@Injectable()
export class TablesApi {
  constructor(handlers: Handlers, tables: Tables) {
    handlers.add({
      'GET /v1/projects/:pid/tables': ({ project }) => tables.list(project),
      'PATCH /v1/projects/:pid/tables/:name': ({ by, project, name, body }) =>
        tables.setPreset(by, project, name, body),
      'POST /v1/projects/:pid/sql': ({ by, project, body }) => tables.run(by, project, body),
    });
  }
}
