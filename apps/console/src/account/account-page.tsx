import { Page } from '../display/page.tsx';
import { GrantsPanel } from './grants-panel.tsx';
import { LoginsPanel } from './logins-panel.tsx';
import { MembershipsPanel } from './memberships-panel.tsx';
import { usePerson } from './person-scope.tsx';
import { WaysInPanel } from './ways-in-panel.tsx';

export function AccountPage() {
  const { name, email } = usePerson();
  return (
    <Page
      title="Your account"
      description={
        <>
          <bdi>{name}</bdi> · {email}
        </>
      }
    >
      <GrantsPanel />
      <LoginsPanel />
      <WaysInPanel />
      <MembershipsPanel />
    </Page>
  );
}
