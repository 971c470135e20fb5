import type { Me, Project } from '@berth/contracts';
import {
  IconActivity,
  IconBuilding,
  IconFolders,
  IconFunction,
  IconHeartbeat,
  IconHistory,
  IconKey,
  IconLock,
  IconLogin2,
  IconPlayerPlay,
  IconRocket,
  IconServer2,
  IconTable,
  IconUsers,
} from '@tabler/icons-react';
import { isOperator, may, type Right } from '../session/rights.ts';
import { paths } from './paths.ts';

export interface Section {
  label: string;
  Icon: typeof IconKey;
  path: string;
}

export interface SectionGroup {
  title: string;
  sections: Section[];
}

const section = (label: string, Icon: typeof IconKey, path: string): Section => ({ label, Icon, path });

export function projectSections(me: Me, { id, tenant }: Project): SectionGroup[] {
  if (!may(me, 'read', tenant.id)) return [];
  const needing = (right: Right, ...sections: Section[]) => (may(me, right, tenant.id) ? sections : []);
  const watch = [section('Traces', IconActivity, paths.traces(id))];

  const build = [
    section('Servers', IconServer2, paths.projectServers(id)),
    ...needing(
      'manage',
      section('Inspector', IconPlayerPlay, paths.inspector(id)),
      section('Deploy', IconRocket, paths.deploy(id)),
    ),
    section('Functions', IconFunction, paths.functions(id)),
    section('Secrets', IconLock, paths.secrets(id)),
    section('Tables', IconTable, paths.data(id)),
  ];

  const settings = [
    section('Tokens', IconKey, paths.tokens(id)),
    section('Projects', IconFolders, paths.projects(tenant.id)),
    ...needing(
      'owner',
      section('Members', IconUsers, paths.members(tenant.id)),
      section('Sign-in', IconLogin2, paths.signIn(tenant.id)),
    ),
    section('Audit', IconHistory, paths.audit(tenant.id)),
  ];
  return [
    { title: 'Watch', sections: watch },
    { title: 'Build', sections: build },
    { title: 'Settings', sections: settings },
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
