import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Listings } from './listings.service.ts';

@Injectable()
export class ListingsApi {
  constructor(handlers: Handlers, listings: Listings) {
    handlers.add({
      'GET /v1/projects/:pid/listing': ({ project }) => listings.ofProject(project),
      'GET /v1/tenants/:tid/registry': ({ tid }) => listings.registryOf(tid),
      'PUT /v1/tenants/:tid/registry': ({ by, tid, body }) => listings.openRegistry(by, tid, body.public),
      'PUT /v1/projects/:pid/listing': ({ by, project, body }) =>
        listings.listProject(by, project, body.listed).then(() => body),
      'PUT /v1/projects/:pid/servers/:slug/listing': ({ by, project, slug, body }) =>
        listings.listServer(by, project, slug, body),
      'PUT /v1/projects/:pid/servers/:slug/choice': ({ by, project, slug, body }) =>
        listings.choose(by, project, slug, body.on).then(() => body),
    });
  }
}
