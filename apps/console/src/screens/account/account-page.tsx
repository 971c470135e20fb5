import { useSearchParams } from 'react-router';
import { Page } from '../../display/page.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { usePerson } from '../../session/person-scope.tsx';
import { ConnectionsPanel } from './connections-panel.tsx';
import { GrantsPanel } from './grants-panel.tsx';
import { LoginsPanel } from './logins-panel.tsx';
import { MembershipsPanel } from './memberships-panel.tsx';
import { SignInPanel } from './sign-in-panel.tsx';
import { VolumesPanel } from './volumes-panel.tsx';

export function AccountPage() {
  const { name, email } = usePerson();
  const [params] = useSearchParams();
  const linkFailure = useSignInOptions(undefined, params.get('failure') ?? undefined).data?.failure;
  return (
    <Page
      title="Your account"
      description={
        <>
          <bdi>{name}</bdi> · {email}
        </>
      }
    >
      <ProblemAlert problem={linkFailure ?? undefined} />
      <ConnectionsPanel />
      <GrantsPanel />
      <VolumesPanel />
      <LoginsPanel />
      <SignInPanel />
      <MembershipsPanel />
    </Page>
  );
}
