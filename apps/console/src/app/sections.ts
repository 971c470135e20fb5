import type { Approval, Me, Project } from '@berth/contracts';
import {
  IconActivity,
  IconBug,
  IconBuilding,
  IconChartAreaLine,
  IconFolders,
  IconFunction,
  IconHandStop,
  IconHeartbeat,
  IconHistory,
  IconKey,
  IconLayoutGrid,
  IconListCheck,
  IconLock,
  IconPlugConnected,
  IconLogin2,
  IconNetwork,
  IconPlayerPlay,
  IconPlayerRecord,
  IconRocket,
  IconServer2,
  IconTable,
  IconUsers,
  IconUsersGroup,
  IconUserShield,
  IconWebhook,
} from '@tabler/icons-react';
import { paths, projectPaths } from '../display/paths.ts';
import { isOperator, may, type Right } from '../session/rights.ts';

export interface Section {
  label: string;
  Icon: typeof IconKey;
  path: string;
  /** How many things wait there for whoever is signed in. */
  waiting?: number;
}

export interface SectionGroup {
  title: string;
  sections: Section[];
}

const section = (label: string, Icon: typeof IconKey, path: string): Section => ({ label, Icon, path });

export function projectSections(me: Me, { id, tenant }: Project, waiting: Approval[]): SectionGroup[] {
  if (!may(me, 'read', tenant.id, id)) return [];
  const paths = projectPaths(id);
  const needing = (right: Right, ...sections: Section[]) => (may(me, right, tenant.id, id) ? sections : []);
  const watch = [
    section('Overview', IconChartAreaLine, paths.overview),
    section('Traces', IconActivity, paths.traces),
    section('Exceptions', IconBug, paths.exceptions),
    section('Tasks', IconListCheck, paths.tasks),
    {
      ...section('Approvals', IconHandStop, paths.approvals),
      waiting: waiting.filter(({ project_id }) => project_id === id).length,
    },
  ];

  const build = [
    section('Servers', IconServer2, paths.projectServers),
    ...needing(
      'manage',
      section('Inspector', IconPlayerPlay, paths.inspector()),
      section('Deploy', IconRocket, paths.deploy),
    ),
    section('Functions', IconFunction, paths.functions),
    section('Secrets', IconLock, paths.secrets),
    section('Connections', IconPlugConnected, paths.connections),
    section('Tables', IconTable, paths.data),
  ];

  const ofProject = [
    section('Recording', IconPlayerRecord, paths.recording),
    section('Tokens', IconKey, paths.tokens),
    section('Egress', IconNetwork, paths.egress),
    section('Webhooks', IconWebhook, paths.webhooks),
    ...needing('owner', section('Roles', IconUserShield, paths.roles)),
  ];

  const ofTenant = [
    section('Catalogue', IconLayoutGrid, paths.catalogue(tenant.id)),
    section('Projects', IconFolders, paths.projects(tenant.id)),
    ...needing(
      'owner',
      section('Members', IconUsers, paths.members(tenant.id)),
      section('Groups', IconUsersGroup, paths.groups(tenant.id)),
      section('Sign-in', IconLogin2, paths.signIn(tenant.id)),
    ),
    section('Audit', IconHistory, paths.audit(tenant.id)),
  ];
  return [
    { title: 'Watch', sections: watch },
    { title: 'Build', sections: build },
    { title: 'Project', sections: ofProject },
    ...(may(me, 'read', tenant.id) ? [{ title: 'Tenant', sections: ofTenant }] : []),
  ];
}

export const operatorSections = (me: Me) =>
  isOperator(me)
    ? [
        section('Health', IconHeartbeat, paths.health),
        section('Tenants', IconBuilding, paths.tenants),
        section('People', IconUsers, paths.people),
        section('Sign-in', IconLogin2, paths.provider),
        section('Audit', IconHistory, paths.wholeAudit),
      ]
    : [];
