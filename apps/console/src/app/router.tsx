import { createBrowserRouter, Navigate } from 'react-router';
import { CONSOLE_PATH, PUBLIC_PATH } from '../api/public-path.ts';
import { Crashed, NotFound } from '../display/error-pages.tsx';
import { onDemand } from '../display/on-demand.tsx';
import { ResumeRoute } from '../parts/sign-in/long-destination.tsx';
import { AccountPage } from '../screens/account/account-page.tsx';
import { TenantAuditPage, WholeAuditPage } from '../screens/audit/audit-page.tsx';
import { CliPage } from '../screens/authorize/cli-page.tsx';
import { ConnectedPage, ConnectPage } from '../screens/authorize/connect-pages.tsx';
import { ConsentPage } from '../screens/authorize/consent-page.tsx';
import { ApprovalPage } from '../screens/call-approvals/approval-page.tsx';
import { OwnApprovalsPage, ProjectApprovalsPage } from '../screens/call-approvals/approvals-pages.tsx';
import { OwnCataloguePage, TenantCataloguePage } from '../screens/catalogue/catalogue-pages.tsx';
import { ListingPage } from '../screens/catalogue/listing-page.tsx';
import { ConnectionsPage } from '../screens/connections/connections-page.tsx';
import { DataPage } from '../screens/data/data-page.tsx';
import { RowsPage } from '../screens/data/rows-page.tsx';
import { SqlPage } from '../screens/data/sql-page.tsx';
import { EgressPage } from '../screens/egress/egress-page.tsx';
import { ExceptionPage } from '../screens/exceptions/exception-page.tsx';
import { ExceptionsPage } from '../screens/exceptions/exceptions-page.tsx';
import { FunctionsPage } from '../screens/functions/functions-page.tsx';
import { HomePage } from '../screens/home/home-page.tsx';
import { InspectorPage } from '../screens/inspector/inspector-page.tsx';
import { JoinPage } from '../screens/links/join-page.tsx';
import { LinkScope } from '../screens/links/link-scope.tsx';
import { ResetPage } from '../screens/links/reset-page.tsx';
import { SetupPage } from '../screens/links/setup-page.tsx';
import { GroupsPage } from '../screens/members/groups-page.tsx';
import { MembersPage } from '../screens/members/members-page.tsx';
import { ProjectRolesPage } from '../screens/members/project-roles-page.tsx';
import { HealthPage } from '../screens/operator/health-page.tsx';
import { PeoplePage } from '../screens/operator/people-page.tsx';
import { TenantsPage } from '../screens/operator/tenants-page.tsx';
import { OverviewPage } from '../screens/overview/overview-page.tsx';
import { ProjectsPage } from '../screens/projects/projects-page.tsx';
import { InstallationSignInPage, TenantSignInPage } from '../screens/providers/sign-in-pages.tsx';
import { RecordingPage } from '../screens/recording/recording-page.tsx';
import { RequestedSecretPage } from '../screens/secrets/requested-secret-page.tsx';
import { SecretsPage } from '../screens/secrets/secrets-page.tsx';
import { ServerPage } from '../screens/servers/server-page.tsx';
import { ServersPage } from '../screens/servers/servers-page.tsx';
import { SignInRoute } from '../screens/sign-in/sign-in-page.tsx';
import { TaskPage } from '../screens/tasks/task-page.tsx';
import { TasksPage } from '../screens/tasks/tasks-page.tsx';
import { TokensPage } from '../screens/tokens/tokens-page.tsx';
import { TraceListPage } from '../screens/trace-list/trace-list-page.tsx';
import { TracePage } from '../screens/trace-view/trace-page.tsx';
import { ProjectWebhooksPage, TenantWebhooksPage } from '../screens/webhooks/webhooks-pages.tsx';
import { OperatorScope } from '../session/operator-scope.tsx';
import { PersonScope } from '../session/person-scope.tsx';
import { ProjectNeeds, ProjectScope } from '../session/project-scope.tsx';
import { OwnersOnly, TenantScope } from '../session/tenant-scope.tsx';
import { VisitorRoot } from '../session/visitor.tsx';
import { Frame } from './frame.tsx';
import { SessionGate } from './session-gate.tsx';

// The editor is large, and most visits never open it.
const DeployPage = onDemand('the editor', () => import('../screens/deploy/deploy-page.tsx'));
const DeployFunctionPage = onDemand('the editor', () => import('../screens/deploy/deploy-function-page.tsx'));

const projectViews = [
  { index: true, element: <Navigate to="traces" replace /> },
  { path: 'traces', element: <TraceListPage /> },
  { path: 'traces/:traceId', element: <TracePage /> },
  { path: 'servers', element: <ServersPage /> },
  { path: 'servers/:slug/:tab?', element: <ServerPage /> },
  { path: 'overview', element: <OverviewPage /> },
  { path: 'exceptions', element: <ExceptionsPage /> },
  { path: 'exceptions/:causeId', element: <ExceptionPage /> },
  { path: 'tasks', element: <TasksPage /> },
  { path: 'tasks/:taskId', element: <TaskPage /> },
  { path: 'recording', element: <RecordingPage /> },
  { path: 'functions', element: <FunctionsPage /> },
  { path: 'secrets', element: <SecretsPage /> },
  { path: 'secrets/new', element: <RequestedSecretPage /> },
  { path: 'connections', element: <ConnectionsPage /> },
  { path: 'data', element: <DataPage /> },
  { path: 'egress', element: <EgressPage /> },
  { path: 'tokens', element: <TokensPage /> },
  { path: 'webhooks', element: <ProjectWebhooksPage /> },
  {
    element: <ProjectNeeds right="owner" />,
    children: [
      { path: 'roles', element: <ProjectRolesPage /> },
      { path: 'listing', element: <ListingPage /> },
    ],
  },
  {
    element: <ProjectNeeds right="manage" />,
    children: [
      { path: 'deploy', element: <DeployPage /> },
      { path: 'deploy/function', element: <DeployFunctionPage /> },
      { path: 'inspector/:slug?', element: <InspectorPage /> },
      { path: 'data/rows', element: <RowsPage /> },
      { path: 'data/sql', element: <SqlPage /> },
    ],
  },
];

const tenantViews = [
  { index: true, element: <Navigate to="projects" replace /> },
  { path: 'catalogue', element: <TenantCataloguePage /> },
  { path: 'projects', element: <ProjectsPage /> },
  { path: 'audit', element: <TenantAuditPage /> },
  { path: 'webhooks', element: <TenantWebhooksPage /> },
  {
    element: <OwnersOnly />,
    children: [
      { path: 'members', element: <MembersPage /> },
      { path: 'groups', element: <GroupsPage /> },
      { path: 'sign-in', element: <TenantSignInPage /> },
    ],
  },
];

const operatorViews = [
  { index: true, element: <Navigate to="health" replace /> },
  { path: 'health', element: <HealthPage /> },
  { path: 'tenants', element: <TenantsPage /> },
  { path: 'people', element: <PeoplePage /> },
  { path: 'sign-in', element: <InstallationSignInPage /> },
  { path: 'audit', element: <WholeAuditPage /> },
];

const personViews = [
  { path: 'account', element: <AccountPage /> },
  { path: 'servers', element: <OwnCataloguePage /> },
];

const views = [
  { index: true, element: <HomePage /> },
  { path: 'projects/:projectId', element: <ProjectScope />, children: projectViews },
  { path: 'tenants/:tenantId', element: <TenantScope />, children: tenantViews },
  // Outside the project's views, since an approver need not be able to read the project.
  { path: 'approvals', element: <OwnApprovalsPage /> },
  { path: 'approvals/:projectId', element: <ProjectApprovalsPage /> },
  { path: 'approvals/:projectId/:approvalId', element: <ApprovalPage /> },
  { path: 'operator', element: <OperatorScope />, children: operatorViews },
  { element: <PersonScope />, children: personViews },
  { path: '*', element: <NotFound title="No such page">The address may be mistyped.</NotFound> },
];

const links = [
  { path: 'setup', element: <SetupPage /> },
  { path: 'join', element: <JoinPage /> },
  { path: 'reset', element: <ResetPage /> },
];

const approvals = [
  { path: 'cli/:code', element: <CliPage /> },
  { path: 'consent/:id', element: <ConsentPage /> },
  { path: 'connect/:id', element: <ConnectPage /> },
  { path: 'connected/:projectId/:name', element: <ConnectedPage /> },
];

// The gateway cannot tell a visit to its own port from one through a proxy that strips the path.
if (!`${location.pathname}/`.startsWith(`${CONSOLE_PATH}/`))
  history.replaceState(null, '', PUBLIC_PATH + location.pathname + location.search + location.hash);

export const router = createBrowserRouter(
  [
    {
      element: <VisitorRoot />,
      errorElement: <Crashed />,
      children: [
        { path: 'sign-in', element: <SignInRoute /> },
        { path: 'resume', element: <ResumeRoute /> },
        { element: <LinkScope />, children: links },
        { element: <SessionGate key="person" needsPerson />, children: approvals },
        { element: <SessionGate />, children: [{ element: <Frame />, children: views }] },
      ],
    },
  ],
  { basename: CONSOLE_PATH },
);
