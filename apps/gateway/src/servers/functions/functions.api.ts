import { Injectable } from '@nestjs/common';
import { SecretList } from '../../accounts/secrets/secret-list.ts';
import { Handlers } from '../../core/handlers.ts';
import { Functions } from './functions.service.ts';

@Injectable()
export class FunctionsApi {
  constructor(handlers: Handlers, functions: Functions, secrets: SecretList) {
    handlers.add({
      'GET /v1/projects/:pid/functions': ({ project, query }) => functions.list(project, query),
      'POST /v1/projects/:pid/functions': ({ by, project, body }) => functions.deploy(by, project, body),
      'GET /v1/projects/:pid/functions/:slug': ({ project, slug }) => functions.get(project, slug),
      'GET /v1/projects/:pid/functions/:slug/source': ({ project, slug }) => functions.source(project, slug),
      'DELETE /v1/projects/:pid/functions/:slug': async ({ by, project, slug }) => ({
        existed: await functions.delete(by, project, slug),
      }),
      'POST /v1/projects/:pid/functions/:slug/rotate-secret': ({ by, project, slug }) =>
        functions.rotate(by, project, slug),
      'GET /v1/projects/:pid/functions/:slug/secrets': async ({ project, slug }) =>
        secrets.heldBy(project, await functions.codeOf(project, slug)),
    });
  }
}
