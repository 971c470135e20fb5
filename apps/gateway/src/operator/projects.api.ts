import { Injectable } from '@nestjs/common';
import { Projects } from '../accounts/projects/projects.service.ts';
import { Handlers } from '../core/handlers.ts';
import { TenantDeletion } from './tenant-deletion.ts';

@Injectable()
export class ProjectsApi {
  constructor(handlers: Handlers, projects: Projects, deletion: TenantDeletion) {
    handlers.add({
      'GET /v1/projects': ({ by, query }) => projects.list(by, query),
      'GET /v1/projects/:pid': ({ project }) => projects.present(project),
      'PATCH /v1/projects/:pid': ({ by, project, body }) => projects.change(by, project, body),
      'DELETE /v1/projects/:pid': ({ by, project }) => deletion.deleteProject(by, project),
      'GET /v1/projects/:pid/egress': ({ project: { egressAllow, egressCa } }) => ({
        allow: egressAllow,
        ca: egressCa,
      }),
      'PUT /v1/projects/:pid/egress': ({ by, project, body }) => projects.grantEgress(by, project, body),
    });
  }
}
