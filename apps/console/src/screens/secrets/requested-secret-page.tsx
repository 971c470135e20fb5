import type { Secret } from '@berth/contracts';
import { Alert, Anchor, Box, Code, Group, Paper, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconCircleCheck } from '@tabler/icons-react';
import { Link, useSearchParams } from 'react-router';
import { Facts } from '../../display/facts.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { Form } from '../../forms/form.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';
import { bodyOf, SecretFields, valuesOf } from './secret-fields.tsx';
import { isSecretName, NAME_RULE } from './secret-name.ts';
import { useSecrets } from './use-secrets.ts';

function AgentNote({ note }: { note: string }) {
  return (
    <Paper withBorder p="sm" bg="var(--sunken)">
      <Text size="xs" c="dimmed">
        The agent wrote this. Nobody has checked it.
      </Text>
      <Text
        size="sm"
        mah="10rem"
        style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', overflow: 'auto' }}
      >
        {note}
      </Text>
    </Paper>
  );
}

function Saved({ secret: { name, hosts } }: { secret: Secret }) {
  const project = useProject();
  const isWithheld = !hosts && project.agents_sealed_only;
  return (
    <Alert
      role="status"
      color={isWithheld ? 'yellow' : 'teal'}
      icon={<IconCircleCheck />}
      title={`${name} is set`}
    >
      {hosts && `It is sealed to ${hosts.join(', ')}. `}
      {isWithheld
        ? 'The agent’s code will not get it, because this project gives such code only sealed secrets.'
        : 'Tell the agent that it can go on. No redeploy is needed.'}{' '}
      <Anchor component={Link} to={paths.secrets(project.id)} inherit>
        See all secrets
      </Anchor>
    </Alert>
  );
}

function RequestForm({ params, namesake }: { params: URLSearchParams; namesake: Secret | undefined }) {
  const { api } = useSession();
  const { id } = useProject();
  const given = (name: string) => params.get(name) ?? '';
  const form = useForm({
    initialValues: valuesOf({
      hosts: [...new Set(given('hosts').split(/[\s,]+/))].filter(Boolean),
      header: given('header'),
      parameter: given('parameter'),
      // Not the agent's, which would later pass for a person's.
      note: namesake?.source === 'project' ? namesake.note : '',
    }),
  });
  return (
    <Form
      form={form}
      action={(values) =>
        api.send('PUT /v1/projects/:pid/secrets/:name', {
          pid: id,
          name: given('name'),
          body: bodyOf(values),
        })
      }
      submit="Save secret"
      outcome={(secret) => <Saved secret={secret} />}
    >
      <SecretFields form={form} namesake={namesake} />
    </Form>
  );
}

/** Where `request_secret` sends a person. Anyone can write such a link, so all that it holds is only a proposal. */
export function RequestedSecretPage() {
  const { me } = useSession();
  const { slug, tenant } = useProject();
  const secrets = useSecrets();
  const [params] = useSearchParams();
  const [name, note] = [params.get('name') ?? '', params.get('note')];

  function body() {
    if (!isSecretName(name))
      return (
        <ProblemAlert problem={`This link names no secret. ${NAME_RULE} Ask the agent for a new link.`} />
      );
    if (!may(me, 'secrets:write', tenant.id)) {
      return (
        <>
          <ProblemAlert
            problem={`${me.person ? 'Your role' : 'The token that you signed in with'} cannot set secrets. Pass this link to an owner or a developer of ${tenant.slug}, or sign in as one.`}
          />
          <Text size="xs" c="dimmed">
            <SignedInAs name={me.name} />
          </Text>
        </>
      );
    }
    return (
      <Loaded what="the secrets" query={secrets}>
        {(all) => (
          <RequestForm
            key={params.toString()}
            params={params}
            namesake={all.find((each) => each.name === name)}
          />
        )}
      </Loaded>
    );
  }
  return (
    <Box maw="34rem" mx="auto">
      <Page
        title="An agent asks for a secret"
        description="Type the value here, and never into the conversation."
      >
        <Paper withBorder p="lg">
          <Stack>
            <Group align="flex-start" style={{ gap: '0.5rem 2rem' }}>
              <Facts facts={{ Secret: isSecretName(name) && <Code fw={600}>{name}</Code> }} />
              <Facts facts={{ Tenant: tenant.slug }} />
              <Facts facts={{ Project: slug }} />
            </Group>
            {note && <AgentNote note={note} />}
            {body()}
          </Stack>
        </Paper>
      </Page>
    </Box>
  );
}
