import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { TaskSearch } from './task-search.ts';
import { Tasks } from './tasks.service.ts';

@Injectable()
export class TasksApi {
  constructor(handlers: Handlers, tasks: Tasks, search: TaskSearch) {
    handlers.add({
      'GET /v1/projects/:pid/tasks': ({ project, query }) => search.list(project, query),
      'GET /v1/projects/:pid/tasks/:id': ({ project, id }) => tasks.get(project, id),
      'POST /v1/projects/:pid/tasks/:id/cancel': ({ by, project, id }) => tasks.cancel(by, project, id),
      'POST /v1/projects/:pid/tasks/:id/retry': ({ by, project, id, body }) =>
        tasks.retry(by, project, id, body),
    });
  }
}
