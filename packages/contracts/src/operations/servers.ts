import { pageOf } from '../api/common.ts';
import { InspectorCall } from '../api/entries.ts';
import { LimitHosts, ReachedHost } from '../api/reached-hosts.ts';
import { ApproveChange, RemoteStatus } from '../api/remote.ts';
import {
  DeployedServer,
  DeployQuery,
  DeployServer,
  ExposedServer,
  InspectUpload,
  Rollback,
  Server,
  ServerDetail,
  Version,
  VersionDetail,
  VersionSource,
  VersionUpload,
} from '../api/servers.ts';
import { operations, paged } from './operation.ts';

export const SERVERS = operations({
  'GET /v1/projects/:pid/servers/:slug/remote': {
    id: 'remote_status',
    summary: "Get the change of a remote server's definitions that waits for approval",
    permission: 'read',
    reply: RemoteStatus,
  },
  'POST /v1/projects/:pid/servers/:slug/remote/check': {
    id: 'remote_check',
    summary: 'Ask a remote server for its definitions now',
    permission: 'manage',
    reply: RemoteStatus,
  },
  'POST /v1/projects/:pid/servers/:slug/remote/approve': {
    id: 'remote_approve',
    summary: 'Approve the change that waits, as a new version',
    permission: 'manage',
    body: ApproveChange,
    reply: Server,
    status: 201,
  },
  'POST /v1/projects/:pid/servers': {
    id: 'servers_deploy',
    summary: 'Deploy a server, or a new version of one; a dry run answers 200',
    permission: 'manage',
    query: DeployQuery,
    body: DeployServer,
    reply: DeployedServer,
    status: 201,
    upload: true,
    slow: true,
    tool: {
      name: 'deploy_server',
      description:
        'Deploys an MCP server from source files, or a new version of one. Read berth://guide first. A failed deploy leaves the live version alone. In place of files, give package, compose, openapi or remote. Its report says what changed for callers, and which recent calls would now be refused. For a server that is in use, set dry_run first, and tell the person of anything breaking; strict refuses such a deploy. A setting that you leave out takes its default unless its description says that it stays. Call list_secrets first, read secrets as env.NAME, and never put a key in files or vars. Leave rate_limit out unless you were asked.',
      effect: 'changes',
      unlisted: ['definitions'],
    },
  },
  'POST /v1/projects/:pid/uploads/inspect': {
    id: 'servers_inspect',
    summary: 'List the servers that an upload exposes, storing nothing',
    permission: 'manage',
    body: InspectUpload,
    reply: pageOf(ExposedServer),
    upload: true,
  },
  'GET /v1/projects/:pid/servers': {
    id: 'servers_list',
    summary: 'List servers',
    permission: 'read',
    ...paged(Server),
    tool: {
      name: 'list_servers',
      description: "Lists the project's MCP servers, with their URLs, live versions and tools' names.",
      effect: 'reads',
    },
  },
  'GET /v1/projects/:pid/servers/:slug': {
    id: 'servers_get',
    summary: 'Get a server with its settings and manifest',
    permission: 'read',
    reply: ServerDetail,
  },
  'GET /v1/projects/:pid/servers/:slug/versions': {
    id: 'servers_versions',
    summary: "List a server's versions, newest first",
    permission: 'read',
    ...paged(Version),
  },
  'GET /v1/projects/:pid/servers/:slug/versions/:version': {
    id: 'servers_version',
    summary: 'Get a version with its settings and manifest',
    permission: 'read',
    reply: VersionDetail,
  },
  'DELETE /v1/projects/:pid/servers/:slug/versions/:version': {
    id: 'servers_deleteVersion',
    summary: 'Delete a version that is not live, with its finished tasks',
    permission: 'manage',
  },
  'GET /v1/projects/:pid/servers/:slug/versions/:version/source': {
    id: 'servers_source',
    summary: "Get a version's source files",
    permission: 'manage',
    reply: VersionSource,
  },
  'GET /v1/projects/:pid/servers/:slug/versions/:version/upload': {
    id: 'servers_upload',
    summary: "Get a version's files as they were sent",
    permission: 'manage',
    reply: VersionUpload,
  },
  'GET /v1/projects/:pid/servers/:slug/hosts': {
    id: 'servers_hosts',
    summary: 'List the hosts that a server has reached',
    permission: 'read',
    ...paged(ReachedHost),
  },
  'POST /v1/projects/:pid/servers/:slug/hosts/limit': {
    id: 'servers_limitHosts',
    summary: 'Make a new version that may reach only those hosts, or the ones given',
    permission: 'manage',
    body: LimitHosts,
    reply: ServerDetail,
    status: 201,
  },
  'POST /v1/projects/:pid/servers/:slug/calls': {
    id: 'servers_call',
    summary: 'Call any version of a server as yourself; the answer is JSON-RPC, or a stream of it',
    permission: 'manage',
    body: InspectorCall,
    status: 200,
  },
  'POST /v1/projects/:pid/servers/:slug/restart': {
    id: 'servers_restart',
    summary: "Replace a server's sandboxes, once their calls have ended",
    permission: 'manage',
    reply: Server,
  },
  'POST /v1/projects/:pid/servers/:slug/pause': {
    id: 'servers_pause',
    summary: "Refuse a server's requests",
    permission: 'operator',
    reply: Server,
  },
  'POST /v1/projects/:pid/servers/:slug/resume': {
    id: 'servers_resume',
    summary: 'Lift a pause. The reply is null if the server has been deleted.',
    permission: 'operator',
    reply: Server.nullable(),
  },
  'POST /v1/projects/:pid/servers/:slug/rollback': {
    id: 'servers_rollback',
    summary: 'Make another version live, with its vars and settings',
    permission: 'manage',
    body: Rollback,
    reply: Server,
    tool: {
      name: 'rollback_server',
      description:
        'Makes an earlier version of a server live again, with its own vars and settings. Set allow_wider_access only if the person has agreed to what the refusal names.',
      effect: 'changes',
    },
  },
  'DELETE /v1/projects/:pid/servers/:slug': {
    id: 'servers_delete',
    summary: 'Delete a server and all its versions',
    permission: 'manage',
    tool: {
      name: 'delete_server',
      description: 'Deletes a server with all its versions, tasks and own tokens. This cannot be undone.',
      effect: 'destroys',
    },
  },
});
