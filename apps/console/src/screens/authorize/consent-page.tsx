import type { Consent } from '@berth/contracts';
import { Code, List, NativeSelect, Paper, Text } from '@mantine/core';
import { useLocation, useParams } from 'react-router';
import { ReplyLost } from '../../api/errors.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { CodeList, Titled } from '../../display/cells.tsx';
import { Facts } from '../../display/facts.tsx';
import { Loading } from '../../display/query-states.tsx';
import { Hint } from '../../display/text.tsx';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { scopeWordingAt } from '../../parts/access/scope-meanings.ts';
import { useSession } from '../../session/session.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';
import { AccountsToConnect, ConsentConnections } from './consent-connections.tsx';
import { Decision } from './decision.tsx';

function Request({ consent: { server, scopes, withheld, redirect_host, servers_on } }: { consent: Consent }) {
  const { label, caution, meaningOf } = scopeWordingAt(server.url);
  const granted = (
    <List size="sm" spacing={2}>
      {scopes.map((scope) => (
        <List.Item key={scope}>
          {meaningOf(scope) ?? 'Use what the server allows with'} {!meaningOf(scope) && <Code>{scope}</Code>}
        </List.Item>
      ))}
    </List>
  );
  return (
    <>
      <Facts
        facts={{
          [label]: <Titled title={server.name} note={server.url} />,
          Tenant: server.tenant,
          'On now': servers_on && (servers_on.join(', ') || 'None yet'),
          'It will be able to': scopes.length > 0 && granted,
          'Asked for, but not yours to give': withheld.length > 0 && <CodeList items={withheld} />,
        }}
      />
      {caution && scopes.includes('manage') && <Hint>{caution}</Hint>}
      <Paper withBorder p="sm" bg="var(--sunken)">
        <Hint>Your answer, and the access, go to</Hint>
        <Text ff="monospace" fw={600}>
          {redirect_host}
        </Text>
        <Hint mt={4}>Go on only if you began this, and expect that address.</Hint>
      </Paper>
    </>
  );
}

export function ConsentPage() {
  const { id = '' } = useParams();
  const { api, me } = useSession();
  const { pathname, search } = useLocation();
  // In the URL, so that it outlasts a trip to another service.
  const inUrl = useUrlQuery();
  const choice = inUrl.text('choice');
  const query = api.useQuery('GET /v1/consents/:id', { id, query: { choice } }, { staleTime: 'static' });
  const { data: consent, error, refetch } = query;
  const decision = useAction({
    mutationFn: (allow: boolean) =>
      api.send('POST /v1/consents/:id', { id, body: { allow, choice: choice ?? consent?.choices?.[0]?.id } }),
    onSuccess: ({ url }) => location.assign(url),
  });
  const footer = <SignedInAs name={me.name} />;

  // An app's own scheme opens the app, and leaves this page where it is.
  if (decision.isSuccess) {
    const title = decision.variables ? 'Access allowed' : 'Access denied';
    return <BarePage title={title} description="Carry on in your client. You can close this tab." />;
  }
  // Only the reply holds the address that takes the answer to the client.
  if (decision.error instanceof ReplyLost) {
    const remedy = 'Berth took it, but the reply was lost. Connect again from the client.';
    return <BarePage title="Your answer did not reach the client" description={remedy} footer={footer} />;
  }
  if (error)
    return <BarePage title="This request cannot be answered" description={error.message} footer={footer} />;
  if (!consent) return <Loading label="Loading the request" />;
  const { client, obstacle, choices = [] } = consent;
  const Accounts = consent.servers_on ? AccountsToConnect : ConsentConnections;
  const isOneUrl = choices.every(({ url }) => url === consent.server.url);
  return (
    <BarePage
      title={`Connect ${client.name}?`}
      description={
        client.host
          ? `This client is published by ${client.host}.`
          : 'The client chose this name itself. Nobody has checked it.'
      }
      footer={footer}
    >
      {choices.length > 1 && (
        <NativeSelect
          label={isOneUrl ? 'Which tenant?' : 'Which server?'}
          description={
            isOneUrl
              ? 'It can work in only one.'
              : 'The client did not say. Pick the one whose URL you gave it.'
          }
          data={choices.map(({ id: value, url, tenant }) => ({
            value,
            label: isOneUrl ? tenant : new URL(url).pathname,
          }))}
          value={choice}
          onChange={({ currentTarget }) => inUrl.change({ choice: currentTarget.value }, IN_PLACE)}
        />
      )}
      <Request consent={consent} />
      <Accounts
        connections={consent.connections ?? []}
        next={`/console${pathname}${search}`}
        onConnected={refetch}
      />
      <ProblemAlert problem={obstacle} />
      <Decision decision={decision} yes={obstacle ? undefined : 'Allow'} no="Deny" />
    </BarePage>
  );
}
