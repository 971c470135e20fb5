import type { Provider } from '@berth/contracts';
import { SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { nullOn } from '../../api/errors.ts';
import { Scopes } from '../../display/cells.tsx';
import { Facts } from '../../display/facts.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useSession } from '../../session/session.tsx';
import { ProviderForm } from './provider-form.tsx';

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
          Scopes: <Scopes scopes={[...new Set(['openid', 'email', 'profile', ...scopes])]} />,
          'Groups claim': groups_claim,
        }}
      />
    </SimpleGrid>
  );
}

/** A null tenant means the whole installation. `without` says how people sign in while there is none. */
export function ProviderPanel({ tenantId, without }: { tenantId: string | null; without: string }) {
  const { api } = useSession();
  const query = useQuery({
    queryKey: ['provider', tenantId],
    queryFn: () =>
      (tenantId
        ? api.send('GET /v1/tenants/:tid/provider', { tid: tenantId })
        : api.send('GET /v1/provider')
      ).catch(nullOn(404)),
  });
  const actions = query.data !== undefined && (
    <>
      {query.data && (
        <ConfirmButton
          label="Remove"
          title="Remove the provider"
          action={() =>
            tenantId
              ? api.send('DELETE /v1/tenants/:tid/provider', { tid: tenantId })
              : api.send('DELETE /v1/provider')
          }
        >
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
