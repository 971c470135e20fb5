import type {
  CallInFlight,
  ChartRange,
  DeployedFunction,
  DeployedServer,
  DeployFunction,
  DeployServer,
  HostedFunction,
  InspectorCall,
  Page,
  QueueHealth,
  RemoteStatus,
  Server,
  ServerDetail,
  TenantLoad,
  Version,
  VersionDetail,
  VersionSource,
  Worker,
} from '@berth/contracts';
import { type Http, nullOn } from './http.ts';

export type ServerUpload = Pick<DeployServer, 'slug'> & Partial<DeployServer>;
type FunctionUpload = Pick<DeployFunction, 'slug' | 'code'>;

const at = (projectId: string, ...rest: (string | number)[]) => [
  'projects',
  projectId,
  'servers',
  ...rest.map(String),
];

export const serverRequests = ({ get, getAll, send, post }: Http) => ({
  server: (projectId: string, slug: string) => get<ServerDetail>(at(projectId, slug)),
  versions: (projectId: string, slug: string) => getAll<Version>(at(projectId, slug, 'versions')),
  version: (projectId: string, slug: string, version: number) =>
    get<VersionDetail>(at(projectId, slug, 'versions', version)),
  versionSource: (projectId: string, slug: string, version: number) =>
    get<VersionSource>(at(projectId, slug, 'versions', version, 'source')),
  rollBack: (projectId: string, slug: string, version: number, allow_wider_access: boolean) =>
    send<Server>('POST', at(projectId, slug, 'rollback'), { version, allow_wider_access }),
  deleteVersion: (projectId: string, slug: string, version: number) =>
    send('DELETE', at(projectId, slug, 'versions', version)),
  remoteStatus: (projectId: string, slug: string) => get<RemoteStatus>(at(projectId, slug, 'remote')),
  checkRemote: (projectId: string, slug: string) =>
    send<RemoteStatus>('POST', at(projectId, slug, 'remote', 'check')),
  approveRemote: (projectId: string, slug: string, digest: string) =>
    send<Server>('POST', at(projectId, slug, 'remote', 'approve'), { digest }),
  restartServer: (projectId: string, slug: string) => send('POST', at(projectId, slug, 'restart')),
  setPaused: (projectId: string, slug: string, paused: boolean) =>
    send('POST', at(projectId, slug, paused ? 'pause' : 'resume')),
  deleteServer: (projectId: string, slug: string) => send('DELETE', at(projectId, slug)),
  callServer: (projectId: string, slug: string, call: InspectorCall, signal?: AbortSignal) =>
    post(at(projectId, slug, 'calls'), call, signal),

  // Bundling and starting may together take longer than other requests are given.
  deployServer: async (projectId: string, upload: ServerUpload) =>
    (await (await post(at(projectId), upload)).json()) as DeployedServer,
  deployFunction: async (projectId: string, upload: FunctionUpload) =>
    (await (await post(['projects', projectId, 'functions'], upload)).json()) as DeployedFunction,
  findFunction: (projectId: string, slug: string) =>
    get<HostedFunction>(['projects', projectId, 'functions', slug]).catch(nullOn(404)),

  tenantLoads: (range: ChartRange) => get<Page<TenantLoad>>(['operations', 'tenants'], { range }),
  callsInFlight: () => get<Page<CallInFlight>>(['operations', 'calls']),
  workers: () => get<Page<Worker>>(['operations', 'workers']),
  queueHealth: () => get<QueueHealth>(['operations', 'queue']),
  drainWorker: (id: string) => send('POST', ['operations', 'workers', id, 'drain']),
});
