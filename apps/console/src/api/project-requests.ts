import type {
  CreatedToken,
  CreateToken,
  Page,
  PageQuery,
  Project,
  Server,
  Token,
  Trace,
  TraceDetail,
  TraceQuery,
} from '@berth/contracts';
import type { Http } from './http.ts';

export const projectRequests = ({ get, getAll, send }: Http) => ({
  projects: (query: Partial<PageQuery>) => get<Page<Project>>(['projects'], query),
  allProjects: () => getAll<Project>(['projects']),
  project: (id: string) => get<Project>(['projects', id]),
  createProject: (tenantId: string, slug: string) =>
    send<Project>('POST', ['tenants', tenantId, 'projects'], { slug }),
  deleteProject: (id: string) => send('DELETE', ['projects', id]),

  allServers: (projectId: string) => getAll<Server>(['projects', projectId, 'servers']),
  traces: (projectId: string, query: Partial<TraceQuery>) =>
    get<Page<Trace>>(['projects', projectId, 'traces'], query),
  trace: (projectId: string, id: string) => get<TraceDetail>(['projects', projectId, 'traces', id]),

  tokens: (projectId: string, cursor?: string) =>
    get<Page<Token>>(['projects', projectId, 'tokens'], { cursor }),
  createToken: (projectId: string, token: CreateToken) =>
    send<CreatedToken>('POST', ['projects', projectId, 'tokens'], token),
  revokeToken: (projectId: string, id: string) => send('DELETE', ['projects', projectId, 'tokens', id]),
});
