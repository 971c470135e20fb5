/** Parameters that are `undefined` are left out. */
function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

const project = (id: string) => `/projects/${id}`;

/** Where each view is, below the console's base. They mirror the API's paths. */
export const paths = {
  project,
  traces: (projectId: string) => `${project(projectId)}/traces`,
  entries: (projectId: string, filters: Record<string, string | undefined>) =>
    withQuery(`${project(projectId)}/traces`, filters),
  overview: (projectId: string) => `${project(projectId)}/overview`,
  exceptions: (projectId: string) => `${project(projectId)}/exceptions`,
  exception: (projectId: string, id: string) => `${project(projectId)}/exceptions/${id}`,
  tasks: (projectId: string) => `${project(projectId)}/tasks`,
  task: (projectId: string, id: string) => `${project(projectId)}/tasks/${encodeURIComponent(id)}`,
  recording: (projectId: string) => `${project(projectId)}/recording`,
  table: (projectId: string, name: string) => withQuery(`${project(projectId)}/data/rows`, { table: name }),
  sql: (projectId: string) => `${project(projectId)}/data/sql`,
  trace: (projectId: string, id: string) => `${project(projectId)}/traces/${id}`,
  span: (projectId: string, { trace_id, span_id }: { trace_id: string; span_id: string }) =>
    `${project(projectId)}/traces/${trace_id}?span=${span_id}`,
  projectServers: (projectId: string) => `${project(projectId)}/servers`,
  server: (projectId: string, slug: string) => `${project(projectId)}/servers/${slug}`,
  policy: (projectId: string, slug: string) => `${project(projectId)}/servers/${slug}/policy`,
  deploy: (projectId: string) => `${project(projectId)}/deploy`,
  deployFunction: (projectId: string) => `${project(projectId)}/deploy/function`,
  inspector: (projectId: string, slug?: string) => `${project(projectId)}/inspector${slug ? `/${slug}` : ''}`,
  functions: (projectId: string) => `${project(projectId)}/functions`,
  connections: (projectId: string) => `${project(projectId)}/connections`,
  secrets: (projectId: string) => `${project(projectId)}/secrets`,
  data: (projectId: string) => `${project(projectId)}/data`,
  egress: (projectId: string) => `${project(projectId)}/egress`,
  tokens: (projectId: string) => `${project(projectId)}/tokens`,
  projects: (tenantId: string) => `/tenants/${tenantId}/projects`,
  members: (tenantId: string) => `/tenants/${tenantId}/members`,
  groups: (tenantId: string) => `/tenants/${tenantId}/groups`,
  roles: (projectId: string) => `${project(projectId)}/roles`,
  listing: (projectId: string) => `${project(projectId)}/listing`,
  catalogue: (tenantId: string) => `/tenants/${tenantId}/catalogue`,
  signIn: (tenantId: string) => `/tenants/${tenantId}/sign-in`,
  webhooks: (projectId: string) => `${project(projectId)}/webhooks`,
  tenantWebhooks: (tenantId: string) => `/tenants/${tenantId}/webhooks`,
  audit: (tenantId: string) => `/tenants/${tenantId}/audit`,
  ownApprovals: '/approvals',
  approvals: (projectId: string) => `/approvals/${projectId}`,
  approval: (projectId: string, id: string) => `/approvals/${projectId}/${encodeURIComponent(id)}`,
  account: '/account',
  servers: '/servers',
  operator: '/operator',
  health: '/operator/health',
  tenants: '/operator/tenants',
  people: '/operator/people',
  provider: '/operator/sign-in',
  wholeAudit: '/operator/audit',
};
