const project = (id: string) => `/projects/${id}`;

/** Where each view is, below the console's base. They mirror the API's paths. */
export const paths = {
  project,
  traces: (projectId: string) => `${project(projectId)}/traces`,
  trace: (projectId: string, id: string) => `${project(projectId)}/traces/${id}`,
  projectServers: (projectId: string) => `${project(projectId)}/servers`,
  server: (projectId: string, slug: string) => `${project(projectId)}/servers/${slug}`,
  deploy: (projectId: string) => `${project(projectId)}/deploy`,
  deployFunction: (projectId: string) => `${project(projectId)}/deploy/function`,
  inspector: (projectId: string, slug?: string) => `${project(projectId)}/inspector${slug ? `/${slug}` : ''}`,
  functions: (projectId: string) => `${project(projectId)}/functions`,
  secrets: (projectId: string) => `${project(projectId)}/secrets`,
  data: (projectId: string) => `${project(projectId)}/data`,
  tokens: (projectId: string) => `${project(projectId)}/tokens`,
  projects: (tenantId: string) => `/tenants/${tenantId}/projects`,
  members: (tenantId: string) => `/tenants/${tenantId}/members`,
  signIn: (tenantId: string) => `/tenants/${tenantId}/sign-in`,
  audit: (tenantId: string) => `/tenants/${tenantId}/audit`,
  account: '/account',
  servers: '/servers',
  operator: '/operator',
  health: '/operator/health',
  tenants: '/operator/tenants',
  people: '/operator/people',
  provider: '/operator/sign-in',
  wholeAudit: '/operator/audit',
};
