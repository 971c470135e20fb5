import type { Policy, ServerAccess } from '@berth/contracts';
import { policyText } from '@berth/ui-shared/policy-text';
import { useMemo } from 'react';
import { namesIn } from '../audience-fields.tsx';
import { Changes } from '../version-diff.tsx';
import classes from './policy.module.css';

const textsOf = (policy: Policy, access: ServerAccess | undefined) =>
  Object.fromEntries(
    Array.from(policyText(policy, namesIn(access)), ([title, lines]) => [title, `${lines.join('\n')}\n`]),
  );

interface Props {
  from: Policy;
  to: Policy;
  access: ServerAccess | undefined;
}

export function PolicyChanges({ from, to, access }: Props) {
  const before = useMemo(() => textsOf(from, access), [from, access]);
  const after = useMemo(() => textsOf(to, access), [to, access]);
  return (
    <div className={classes.changes} role="group" aria-label="Changes" tabIndex={0}>
      <Changes before={before} after={after} showsRemoved />
    </div>
  );
}
