import { createBrowserRouter, Navigate } from 'react-router';
import { AccountPage } from '../account/account-page.tsx';
import { PersonScope } from '../account/person-scope.tsx';
import { CliPage } from '../approvals/cli-page.tsx';
import { ConsentPage } from '../approvals/consent-page.tsx';
import { TenantAuditPage, WholeAuditPage } from '../audit/audit-page.tsx';
import { DataPage } from '../data/data-page.tsx';
import { RowsPage } from '../data/rows-page.tsx';
import { SqlPage } from '../data/sql-page.tsx';
import { DeployFunctionPage, DeployPage } from '../deploy/lazy-pages.tsx';
import { ExceptionPage } from '../exceptions/exception-page.tsx';
import { ExceptionsPage } from '../exceptions/exceptions-page.tsx';
import { FunctionsPage } from '../functions/functions-page.tsx';
import { HomePage } from '../home/home-page.tsx';
import { OfferedServersPage } from '../home/offered-servers-page.tsx';
import { InspectorPage } from '../inspector/inspector-page.tsx';
import { JoinPage } from '../links/join-page.tsx';
import { LinkScope } from '../links/link-scope.tsx';
import { ResetPage } from '../links/reset-page.tsx';
import { SetupPage } from '../links/setup-page.tsx';
import { MembersPage } from '../members/members-page.tsx';
import { HealthPage } from '../operator/health-page.tsx';
import { OperatorScope } from '../operator/operator-scope.tsx';
import { PeoplePage } from '../operator/people-page.tsx';
import { TenantsPage } from '../operator/tenants-page.tsx';
import { OverviewPage } from '../overview/overview-page.tsx';
import { ProjectScope } from '../projects/project-scope.tsx';
import { ProjectsPage } from '../projects/projects-page.tsx';
import { InstallationSignInPage, TenantSignInPage } from '../providers/sign-in-pages.tsx';
import { RecordingPage } from '../recording/recording-page.tsx';
import { RequestedSecretPage } from '../secrets/requested-secret-page.tsx';
import { SecretsPage } from '../secrets/secrets-page.tsx';
import { ServerPage } from '../servers/server-page.tsx';
import { ServersPage } from '../servers/servers-page.tsx';
import { SessionGate } from '../session/session-gate.tsx';
import { VisitorRoot } from '../session/visitor.tsx';
import { ResumeRoute } from '../sign-in/long-destination.tsx';
import { SignInRoute } from '../sign-in/sign-in-page.tsx';
import { TaskPage } from '../tasks/task-page.tsx';
import { TasksPage } from '../tasks/tasks-page.tsx';
import { OwnersOnly, TenantScope } from '../tenants/tenant-scope.tsx';
import { TokensPage } from '../tokens/tokens-page.tsx';
import { TraceListPage } from '../trace-list/trace-list-page.tsx';
import { TracePage } from '../trace-view/trace-page.tsx';
import { Crashed, NotFound } from './dead-ends.tsx';
import { Frame } from './frame.tsx';

const projectViews = [
  { index: true, element: <Navigate to="traces" replace /> },
  { path: 'traces', element: <TraceListPage /> },
  { path: 'traces/:traceId', element: <TracePage /> },
  { path: 'servers', element: <ServersPage /> },
  { path: 'servers/:slug/:tab?', element: <ServerPage /> },
  { path: 'deploy', element: <DeployPage /> },
  { path: 'deploy/function', element: <DeployFunctionPage /> },
  { path: 'inspector/:slug?', element: <InspectorPage /> },
  { path: 'overview', element: <OverviewPage /> },
  { path: 'exceptions', element: <ExceptionsPage /> },
  { path: 'exceptions/:causeId', element: <ExceptionPage /> },
  { path: 'tasks', element: <TasksPage /> },
  { path: 'tasks/:taskId', element: <TaskPage /> },
  { path: 'recording', element: <RecordingPage /> },
  { path: 'functions', element: <FunctionsPage /> },
  { path: 'secrets', element: <SecretsPage /> },
  { path: 'secrets/new', element: <RequestedSecretPage /> },
  { path: 'data', element: <DataPage /> },
  { path: 'data/rows', element: <RowsPage /> },
  { path: 'data/sql', element: <SqlPage /> },
  { path: 'tokens', element: <TokensPage /> },
];

const tenantViews = [
  { index: true, element: <Navigate to="projects" replace /> },
  { path: 'projects', element: <ProjectsPage /> },
  { path: 'audit', element: <TenantAuditPage /> },
  {
    element: <OwnersOnly />,
    children: [
      { path: 'members', element: <MembersPage /> },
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
  { path: 'servers', element: <OfferedServersPage /> },
];

const views = [
  { index: true, element: <HomePage /> },
  { path: 'projects/:projectId', element: <ProjectScope />, children: projectViews },
  { path: 'tenants/:tenantId', element: <TenantScope />, children: tenantViews },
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
];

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
  // Without its last slash, the base also matches `/console`.
  { basename: import.meta.env.BASE_URL.slice(0, -1) },
);
