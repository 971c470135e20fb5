import { z } from 'zod';
import {
  Catalogue,
  CatalogueTool,
  ProjectListing,
  ProjectListings,
  RegistryAccess,
  ServerChoice,
  ServerListing,
  ServerListingChange,
  TenantRegistry,
  UpstreamEntry,
  UpstreamQuery,
} from '../api/catalogue.ts';
import { pageOf } from '../api/common.ts';
import { operations } from './operation.ts';

export const CATALOGUE = operations({
  'GET /v1/me/catalogue/:tenant': {
    id: 'catalogue_get',
    summary: 'Describe the servers that you may use in a tenant, given by its slug',
    permission: 'token',
    reply: Catalogue,
  },
  'GET /v1/projects/:pid/servers/:slug/tools': {
    id: 'catalogue_askForTools',
    summary: 'Ask a server which tools it offers you',
    permission: 'token',
    reply: z.object({ tools: z.array(CatalogueTool) }),
  },
  'GET /v1/projects/:pid/listing': {
    id: 'catalogue_getListings',
    summary: "Say which of a project's servers are listed, and how they are described",
    permission: 'read',
    reply: ProjectListings,
  },
  'PUT /v1/projects/:pid/listing': {
    id: 'catalogue_listProject',
    summary: "Say whether a project's servers are listed",
    permission: 'owner',
    body: ProjectListing,
    reply: ProjectListing,
  },
  'PUT /v1/projects/:pid/servers/:slug/listing': {
    id: 'catalogue_listServer',
    summary: 'List or unlist a server, or describe it',
    permission: 'owner',
    body: ServerListingChange,
    reply: ServerListing,
  },
  'PUT /v1/projects/:pid/servers/:slug/choice': {
    id: 'catalogue_choose',
    summary: "Turn a server on or off for yourself, at the tenant's one URL",
    permission: 'person',
    body: ServerChoice,
    reply: ServerChoice,
  },
  'GET /v1/tenants/:tid/registry': {
    id: 'catalogue_getRegistry',
    summary: "Say where a tenant's Registry API is, and whether it needs a token",
    permission: 'read',
    projectTokens: true,
    reply: TenantRegistry,
  },
  'PUT /v1/tenants/:tid/registry': {
    id: 'catalogue_setRegistry',
    summary: "Open or close a tenant's Registry API to callers without a token",
    permission: 'owner',
    body: RegistryAccess,
    reply: TenantRegistry,
  },
  'GET /v1/projects/:pid/upstream-servers': {
    id: 'catalogue_searchUpstream',
    summary: 'Search the upstream registry for servers to deploy',
    permission: 'manage',
    query: UpstreamQuery,
    reply: pageOf(UpstreamEntry),
  },
});
