import { createBrowserRouter, Navigate } from 'react-router';
import { CliPage } from '../approvals/cli-page.tsx';
import { ConsentPage } from '../approvals/consent-page.tsx';
import { JoinPage } from '../links/join-page.tsx';
import { LinkScope } from '../links/link-scope.tsx';
import { ResetPage } from '../links/reset-page.tsx';
import { SetupPage } from '../links/setup-page.tsx';
import { FirstProject } from '../projects/first-project.tsx';
import { ProjectScope } from '../projects/project-scope.tsx';
import { SessionGate } from '../session/session-gate.tsx';
import { VisitorRoot } from '../session/visitor.tsx';
import { SignInRoute } from '../sign-in/sign-in-page.tsx';
import { TraceListPage } from '../trace-list/trace-list-page.tsx';
import { TracePage } from '../trace-view/trace-page.tsx';
import { Crashed, NotFound } from './dead-ends.tsx';
import { Frame } from './frame.tsx';

const projectViews = [
  { index: true, element: <Navigate to="traces" replace /> },
  { path: 'traces', element: <TraceListPage /> },
  { path: 'traces/:traceId', element: <TracePage /> },
];

const views = [
  { index: true, element: <FirstProject /> },
  { path: 'projects/:projectId', element: <ProjectScope />, children: projectViews },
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
        { element: <LinkScope />, children: links },
        { element: <SessionGate key="person" needsPerson />, children: approvals },
        { element: <SessionGate />, children: [{ element: <Frame />, children: views }] },
      ],
    },
  ],
  // Without its last slash, the base also matches `/console`.
  { basename: import.meta.env.BASE_URL.slice(0, -1) },
);
