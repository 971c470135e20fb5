import type {
  ChangeProject,
  CreatedToken,
  CreateToken,
  HostedFunction,
  Page,
  PageQuery,
  Preset,
  Project,
  Secret,
  Server,
  SetSharedSecret,
  Sql,
  SqlResult,
  Table,
  Token,
  Trace,
  TraceDetail,
  TraceQuery,
} from '@berth/contracts';
import type { Http } from './http.ts';

type SecretOwner = [kind: 'projects' | 'tenants', id: string];

export const projectRequests = ({ get, getAll, send }: Http) => ({
  projects: (query: Partial<PageQuery>) => get<Page<Project>>(['projects'], query),
  allProjects: () => getAll<Project>(['projects']),
  project: (id: string) => get<Project>(['projects', id]),
  createProject: (tenantId: string, slug: string) =>
    send<Project>('POST', ['tenants', tenantId, 'projects'], { slug }),
  changeProject: (id: string, changes: ChangeProject) => send<Project>('PATCH', ['projects', id], changes),
  deleteProject: (id: string) => send('DELETE', ['projects', id]),

  allServers: (projectId: string) => getAll<Server>(['projects', projectId, 'servers']),
  traces: (projectId: string, query: Partial<Omit<TraceQuery, 'key_id'>>) =>
    get<Page<Trace>>(['projects', projectId, 'traces'], query),
  trace: (projectId: string, id: string) =>
    get<TraceDetail>(['projects', projectId, 'traces', id], { live: 'true' }),

  functions: (projectId: string, cursor?: string) =>
    get<Page<HostedFunction>>(['projects', projectId, 'functions'], { cursor }),
  rotateFunctionKey: (projectId: string, slug: string) =>
    send<HostedFunction>('POST', ['projects', projectId, 'functions', slug, 'rotate-secret']),
  deleteFunction: (projectId: string, slug: string) =>
    send('DELETE', ['projects', projectId, 'functions', slug]),

  secrets: (owner: SecretOwner) => getAll<Secret>([...owner, 'secrets']),
  setSecret: (owner: SecretOwner, name: string, secret: SetSharedSecret) =>
    send<Secret>('PUT', [...owner, 'secrets', name], secret),
  deleteSecret: (owner: SecretOwner, name: string) => send('DELETE', [...owner, 'secrets', name]),

  runSql: (projectId: string, sql: Sql) => send<SqlResult>('POST', ['projects', projectId, 'sql'], sql),
  tables: (projectId: string) => getAll<Table>(['projects', projectId, 'tables']),
  setPreset: (projectId: string, name: string, preset: Preset) =>
    send<Table>('PATCH', ['projects', projectId, 'tables', name], { preset }),

  tokens: (projectId: string, cursor?: string) =>
    get<Page<Token>>(['projects', projectId, 'tokens'], { cursor }),
  createToken: (projectId: string, token: CreateToken) =>
    send<CreatedToken>('POST', ['projects', projectId, 'tokens'], token),
  revokeToken: (projectId: string, id: string) => send('DELETE', ['projects', projectId, 'tokens', id]),
});
