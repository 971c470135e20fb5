import { Alert, Code, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useParams } from 'react-router';
import { ignoreLostReply } from '../../api/errors.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { Facts } from '../../display/facts.tsx';
import { Loading } from '../../display/query-states.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useSession } from '../../session/session.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';
import { Decision } from './decision.tsx';

export function CliPage() {
  const { code = '' } = useParams();
  const { api, me } = useSession();
  const { data: request, error } = api.useQuery(
    'GET /v1/cli-logins/:code',
    { code },
    { staleTime: 'static' },
  );
  const decision = useAction({
    mutationFn: (allow: boolean) =>
      api.send('POST /v1/cli-logins/:code', { code, body: { allow } }).catch(ignoreLostReply),
  });

  if (decision.isSuccess) {
    const title = decision.variables ? 'The terminal is logged in' : 'The login was refused';
    return <BarePage title={title} description="You can close this tab." />;
  }
  if (error) return <BarePage title="This login cannot be approved" description={error.message} />;
  if (!request) return <Loading label="Loading the request" />;
  return (
    <BarePage
      title="Log in a terminal?"
      description="It will act as you, in all of your tenants."
      footer={<SignedInAs name={me.name} />}
    >
      <Text ff="monospace" fz={26} fw={600} ta="center" lts={2} py="xs" bg="var(--sunken)" bdrs="md">
        {request.code}
      </Text>
      <Facts facts={{ Machine: request.name, Address: request.address }} />
      <Alert role="note" color="yellow" p="sm" icon={<IconAlertTriangle />}>
        Approve only if you have just run <Code>berth login</Code> yourself, and it shows this code. If
        someone sent you this link, refuse.
      </Alert>
      <Decision decision={decision} yes="Approve" no="Refuse" />
    </BarePage>
  );
}
