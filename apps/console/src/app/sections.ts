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
import { paths } from '../display/paths.ts';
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
  const needing = (right: Right, ...sections: Section[]) => (may(me, right, tenant.id, id) ? sections : []);
  const watch = [
    section('Overview', IconChartAreaLine, paths.overview(id)),
    section('Traces', IconActivity, paths.traces(id)),
    section('Exceptions', IconBug, paths.exceptions(id)),
    section('Tasks', IconListCheck, paths.tasks(id)),
    {
      ...section('Approvals', IconHandStop, paths.approvals(id)),
      waiting: waiting.filter(({ project_id }) => project_id === id).length,
    },
  ];

  const build = [
    section('Servers', IconServer2, paths.projectServers(id)),
    ...needing(
      'manage',
      section('Inspector', IconPlayerPlay, paths.inspector(id)),
      section('Deploy', IconRocket, paths.deploy(id)),
    ),
    section('Functions', IconFunction, paths.functions(id)),
    section('Secrets', IconLock, paths.secrets(id)),
    section('Connections', IconPlugConnected, paths.connections(id)),
    section('Tables', IconTable, paths.data(id)),
  ];

  const ofProject = [
    section('Recording', IconPlayerRecord, paths.recording(id)),
    section('Tokens', IconKey, paths.tokens(id)),
    section('Egress', IconNetwork, paths.egress(id)),
    section('Webhooks', IconWebhook, paths.webhooks(id)),
    ...needing('owner', section('Roles', IconUserShield, paths.roles(id))),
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
