import { Page } from '../../display/page.tsx';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';
import { JoinRulePanel } from './join-rule-panel.tsx';
import { ProviderPanel } from './provider-panel.tsx';

export function TenantSignInPage() {
  const { id, slug } = useTenant();
  const shared = useSignInOptions().data?.provider;
  const ways = shared ? `a password or ${shared}, which the operator has set up` : 'a password';
  return (
    <Page title="Sign-in" description={`How people get into ${slug}.`}>
      <ProviderPanel
        tenantId={id}
        without={`Members sign in with ${ways}. Set up an OpenID Connect provider to use your company’s accounts.`}
      />
      <JoinRulePanel />
    </Page>
  );
}

export function InstallationSignInPage() {
  const isOpen = useSignInOptions().data?.sign_up;
  const signUp = isOpen
    ? 'Sign-up is open: anyone can create an account and a tenant.'
    : 'Sign-up is closed; BERTH_SIGN_UP=open opens it.';
  return (
    <Page
      title="Sign-in"
      description={`How people get into this installation. ${isOpen === undefined ? '' : signUp}`}
    >
      <ProviderPanel
        tenantId={null}
        without="People sign in with a password. An OpenID Connect provider that is set up here serves every tenant that has none of its own."
      />
    </Page>
  );
}
