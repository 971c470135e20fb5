import { z } from 'zod';
import {
  BeginConnecting,
  Connection,
  ConnectLink,
  FinishConnecting,
  OwnConnection,
  SetConnection,
  SetCredential,
  SetOwnCredential,
} from '../api/connections.ts';
import { Destination } from '../api/people.ts';
import { operations, paged } from './operation.ts';

export const CONNECTIONS = operations({
  'GET /v1/projects/:pid/connections': {
    id: 'connections_list',
    summary: "List the project's connections",
    permission: 'read',
    ...paged(Connection),
  },
  'PUT /v1/projects/:pid/connections/:name': {
    id: 'connections_set',
    summary: 'Define a connection. A change to anything but its help or client secret asks everyone again',
    permission: 'secrets:write',
    body: SetConnection,
    reply: Connection,
  },
  'DELETE /v1/projects/:pid/connections/:name': {
    id: 'connections_delete',
    summary: "Delete a connection, with everyone's credentials",
    permission: 'secrets:write',
  },
  'PUT /v1/projects/:pid/connections/:name/callers/:token_id': {
    id: 'connections_setForToken',
    summary: "Set a token's credential",
    permission: 'secrets:write',
    body: SetCredential,
    reply: Connection,
  },
  'DELETE /v1/projects/:pid/connections/:name/callers/:token_id': {
    id: 'connections_deleteForToken',
    summary: "Delete a token's credential",
    permission: 'secrets:write',
  },
  'GET /v1/caller-keys': {
    id: 'connections_callerKeys',
    summary: 'The public keys of the Berth-Caller header, as a JWK set',
    permission: 'public',
    reply: z.object({ keys: z.array(z.record(z.string(), z.string())) }),
  },
  'GET /v1/me/connections': {
    id: 'connections_listOwn',
    summary: 'List the connections of your tenants, and whether you have connected',
    permission: 'person',
    ...paged(OwnConnection),
  },
  'GET /v1/me/connections/:id': {
    id: 'connections_getOwn',
    summary: 'Read one of them',
    permission: 'person',
    query: ConnectLink,
    reply: OwnConnection,
  },
  'PUT /v1/me/connections/:id': {
    id: 'connections_connect',
    summary: 'Connect with a key',
    permission: 'person',
    body: SetOwnCredential,
    reply: OwnConnection,
  },
  'POST /v1/me/connections/:id/authorize': {
    id: 'connections_authorize',
    summary: 'Get the address at which to connect by OAuth',
    permission: 'person',
    body: BeginConnecting,
    reply: Destination,
  },
  'POST /v1/me/connections/finish': {
    id: 'connections_finish',
    summary: 'Finish connecting, with the address that the service sent the browser back to',
    permission: 'person',
    body: FinishConnecting,
    reply: Destination,
  },
  'DELETE /v1/me/connections/:id': {
    id: 'connections_disconnect',
    summary: 'Disconnect',
    permission: 'person',
  },
});
