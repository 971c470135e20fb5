/** Parameters that are `undefined` are left out. */
export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Where each view is, below the console's base. They mirror the API's paths. */
export const paths = {
  projects: (tenantId: string) => `/tenants/${tenantId}/projects`,
  members: (tenantId: string) => `/tenants/${tenantId}/members`,
  groups: (tenantId: string) => `/tenants/${tenantId}/groups`,
  catalogue: (tenantId: string) => `/tenants/${tenantId}/catalogue`,
  signIn: (tenantId: string) => `/tenants/${tenantId}/sign-in`,
  tenantWebhooks: (tenantId: string) => `/tenants/${tenantId}/webhooks`,
  audit: (tenantId: string) => `/tenants/${tenantId}/audit`,
  ownApprovals: '/approvals',
  account: '/account',
  servers: '/servers',
  operator: '/operator',
  health: '/operator/health',
  tenants: '/operator/tenants',
  people: '/operator/people',
  provider: '/operator/sign-in',
  wholeAudit: '/operator/audit',
};

/** The same, with the views of one project. `useProject` has them for the project in the URL. */
export function projectPaths(projectId: string) {
  const base = `/projects/${projectId}`;
  return {
    ...paths,
    traces: `${base}/traces`,
    entries: (filters: Record<string, string | undefined>) => withQuery(`${base}/traces`, filters),
    trace: (id: string) => `${base}/traces/${id}`,
    span: (span: { trace_id: string; span_id: string }) =>
      `${base}/traces/${span.trace_id}?span=${span.span_id}`,
    overview: `${base}/overview`,
    exceptions: `${base}/exceptions`,
    exception: (id: string) => `${base}/exceptions/${id}`,
    tasks: `${base}/tasks`,
    task: (id: string) => `${base}/tasks/${encodeURIComponent(id)}`,
    recording: `${base}/recording`,
    data: `${base}/data`,
    table: (name: string) => withQuery(`${base}/data/rows`, { table: name }),
    sql: `${base}/data/sql`,
    projectServers: `${base}/servers`,
    server: (slug: string) => `${base}/servers/${slug}`,
    deploy: `${base}/deploy`,
    deployFunction: `${base}/deploy/function`,
    inspector: (slug?: string) => `${base}/inspector${slug ? `/${slug}` : ''}`,
    functions: `${base}/functions`,
    connections: `${base}/connections`,
    secrets: `${base}/secrets`,
    egress: `${base}/egress`,
    tokens: `${base}/tokens`,
    roles: `${base}/roles`,
    listing: `${base}/listing`,
    webhooks: `${base}/webhooks`,
    approvals: `/approvals/${projectId}`,
    approval: (id: string) => `/approvals/${projectId}/${encodeURIComponent(id)}`,
  };
}
