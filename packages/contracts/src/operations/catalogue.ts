import { ProjectListing, ServerChoice, ServerListing } from '../api/catalogue.ts';
import { operations } from './operation.ts';

export const CATALOGUE = operations({
  'PUT /v1/projects/:pid/listing': {
    id: 'catalogue_listProject',
    summary: "Say whether a project's servers are listed",
    permission: 'owner',
    body: ProjectListing,
    reply: ProjectListing,
  },
  'PUT /v1/projects/:pid/servers/:slug/listing': {
    id: 'catalogue_listServer',
    summary: 'Say whether a server is listed',
    permission: 'owner',
    body: ServerListing,
    reply: ServerListing,
  },
  'PUT /v1/projects/:pid/servers/:slug/choice': {
    id: 'catalogue_choose',
    summary: "Turn a server on or off for yourself, at the tenant's one URL",
    permission: 'person',
    body: ServerChoice,
    reply: ServerChoice,
  },
});
