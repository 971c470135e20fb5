import type { Me, Project } from '@berth/contracts';
import {
  IconActivity,
  IconBuilding,
  IconDatabase,
  IconFolders,
  IconFunction,
  IconHistory,
  IconKey,
  IconLock,
  IconLogin2,
  IconUsers,
} from '@tabler/icons-react';
import { isOperator, may, type Right } from '../session/rights.ts';
import { paths } from './paths.ts';

const section = (label: string, Icon: typeof IconKey, path: string) => ({ label, Icon, path });

export function projectSections(me: Me, { id, tenant }: Project) {
  const needing = <T>(right: Right, ...sections: T[]) => (may(me, right, tenant.id) ? sections : []);
  return [
    ...needing(
      'read',
      section('Traces', IconActivity, paths.traces(id)),
      section('Functions', IconFunction, paths.functions(id)),
      section('Secrets', IconLock, paths.secrets(id)),
      section('Data', IconDatabase, paths.data(id)),
      section('Tokens', IconKey, paths.tokens(id)),
      section('Projects', IconFolders, paths.projects(tenant.id)),
    ),
    ...needing(
      'owner',
      section('Members', IconUsers, paths.members(tenant.id)),
      section('Sign-in', IconLogin2, paths.signIn(tenant.id)),
    ),
    ...needing('read', section('Audit', IconHistory, paths.audit(tenant.id))),
  ];
}

export const operatorSections = (me: Me) =>
  isOperator(me)
    ? [
        section('Tenants', IconBuilding, paths.tenants),
        section('People', IconUsers, paths.people),
        section('Sign-in', IconLogin2, paths.provider),
        section('Audit', IconHistory, paths.wholeAudit),
      ]
    : [];
