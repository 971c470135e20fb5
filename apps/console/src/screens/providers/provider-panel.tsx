import type { Provider } from '@berth/contracts';
import { SimpleGrid } from '@mantine/core';
import { CodeList } from '../../display/cells.tsx';
import { Facts } from '../../display/facts.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { ProviderForm, useProviderApi } from './provider-form.tsx';

function Settings({ provider }: { provider: Provider }) {
  const { name, issuer, discovery_url, client_id, redirect_uri, scopes, groups_claim } = provider;
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} p="md">
      <Facts
        facts={{
          Name: name,
          Issuer: issuer,
          'Discovery URL': discovery_url ?? undefined,
          'Client id': client_id,
        }}
      />
      <Facts
        facts={{
          'Redirect URI': redirect_uri,
          Scopes: <CodeList items={[...new Set(['openid', 'email', 'profile', ...scopes])]} />,
          'Groups claim': groups_claim,
        }}
      />
    </SimpleGrid>
  );
}

/** A null tenant means the whole installation. `without` says how people sign in while there is none. */
export function ProviderPanel({ tenantId, without }: { tenantId: string | null; without: string }) {
  const { api, path } = useProviderApi(tenantId);
  const query = api.useOptional(`GET ${path}`);
  const actions = query.data !== undefined && (
    <>
      {query.data && (
        <ConfirmButton label="Remove" title="Remove the provider" action={() => api.send(`DELETE ${path}`)}>
          People who have no password will not be able to sign in.
        </ConfirmButton>
      )}
      <DialogButton label={query.data ? 'Change' : 'Set up'} title="OpenID Connect provider" look="plain">
        <ProviderForm tenantId={tenantId} provider={query.data} />
      </DialogButton>
    </>
  );
  return (
    <LoadedPanel title="Provider" aside={actions} what="the provider" query={query}>
      {(provider) => (provider ? <Settings provider={provider} /> : <Muted p="md">{without}</Muted>)}
    </LoadedPanel>
  );
}
