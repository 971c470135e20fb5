import { publicApi } from '../../api/client.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { NewAccountForm } from '../../parts/sign-in/forms.tsx';
import { UncheckedLink, useLink, useLinkCheck } from './link-scope.tsx';

export function SetupPage() {
  const { secret, checkIfUsed, enter } = useLink();
  const { isSuccess, error } = useLinkCheck('POST /v1/setup/inspect');
  if (!isSuccess) return <UncheckedLink what="link" error={error} />;
  return (
    <BarePage
      title="Welcome to Berth"
      description="Create the operator’s account. It makes tenants, and can see and change all of them."
    >
      <NewAccountForm
        submit="Create the operator"
        action={(account) =>
          publicApi
            .send('POST /v1/setup', { body: { ...account, secret } })
            .catch(checkIfUsed('POST /v1/setup/inspect'))
        }
        onDone={enter}
      />
    </BarePage>
  );
}
