import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { whole } from '../../core/pages.ts';
import { Policies } from './policies.service.ts';

@Injectable()
export class PoliciesApi {
  constructor(handlers: Handlers, policies: Policies) {
    handlers.add({
      'GET /v1/projects/:pid/servers/:slug/policy': ({ project, slug }) => policies.get(project, slug),
      'PUT /v1/projects/:pid/servers/:slug/policy': ({ by, project, slug, body }) =>
        policies.set(by, project, slug, body),
      'PATCH /v1/projects/:pid/servers/:slug/policy': ({ by, project, slug, body }) =>
        policies.edit(by, project, slug, body),
      'GET /v1/projects/:pid/servers/:slug/policy/tools': async ({ project, slug }) =>
        whole(await policies.tools(project, slug)),
      'POST /v1/projects/:pid/servers/:slug/policy/try': ({ project, slug, body }) =>
        policies.try(project, slug, body),
      'GET /v1/projects/:pid/servers/:slug/policy/proposal': async ({ project, slug }) => ({
        proposal: await policies.proposal(project, slug),
      }),
      'PUT /v1/projects/:pid/servers/:slug/policy/proposal': ({ by, project, slug, body }) =>
        policies.propose(by, project, slug, body),
      'DELETE /v1/projects/:pid/servers/:slug/policy/proposal': ({ by, project, slug }) =>
        policies.dismissProposal(by, project, slug),
    });
  }
}
