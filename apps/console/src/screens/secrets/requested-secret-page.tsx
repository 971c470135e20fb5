import type { Secret } from '@berth/contracts';
import { Alert, Box, Code, Group, Paper, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconCircleCheck } from '@tabler/icons-react';
import { useSearchParams } from 'react-router';
import { Facts } from '../../display/facts.tsx';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Hint } from '../../display/text.tsx';
import { Form } from '../../forms/form.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';
import { bodyOf, SecretFields, valuesOf } from './secret-fields.tsx';
import { isSecretName, NAME_RULE } from './secret-name.ts';

function AgentNote({ note }: { note: string }) {
  return (
    <Paper withBorder p="sm" bg="var(--sunken)">
      <Hint>The agent wrote this. Nobody has checked it.</Hint>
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
      <TextLink to={project.paths.secrets}>See all secrets</TextLink>
    </Alert>
  );
}

function RequestForm({ params, existing }: { params: URLSearchParams; existing: Secret | undefined }) {
  const { api } = useProject();
  const given = (name: string) => params.get(name) ?? '';
  const form = useForm({
    initialValues: valuesOf({
      hosts: [...new Set(given('hosts').split(/[\s,]+/))].filter(Boolean),
      header: given('header'),
      parameter: given('parameter'),
      // Not the agent's, which would later pass for a person's.
      note: existing?.source === 'project' ? existing.note : '',
    }),
  });
  return (
    <Form
      form={form}
      action={(values) =>
        api.send('PUT /v1/projects/:pid/secrets/:name', { name: given('name'), body: bodyOf(values) })
      }
      submit="Save secret"
      outcome={(secret) => <Saved secret={secret} />}
    >
      <SecretFields form={form} existing={existing} />
    </Form>
  );
}

/** Where `request_secret` sends a person. Anyone can write such a link, so all that it holds is only a proposal. */
export function RequestedSecretPage() {
  const { api, slug, tenant, may, me } = useProject();
  const secrets = api.useList('GET /v1/projects/:pid/secrets');
  const [params] = useSearchParams();
  const [name, note] = [params.get('name') ?? '', params.get('note')];

  function body() {
    if (!isSecretName(name))
      return (
        <ProblemAlert problem={`This link names no secret. ${NAME_RULE} Ask the agent for a new link.`} />
      );
    if (!may('secrets:write')) {
      return (
        <>
          <ProblemAlert
            problem={`${me.person ? 'Your role' : 'The token that you signed in with'} cannot set secrets. Pass this link to an owner or a developer of ${tenant.slug}, or sign in as one.`}
          />
          <Hint>
            <SignedInAs name={me.name} />
          </Hint>
        </>
      );
    }
    return (
      <Loaded what="the secrets" query={secrets}>
        {(all) => (
          <RequestForm
            key={params.toString()}
            params={params}
            existing={all.find((each) => each.name === name)}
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
