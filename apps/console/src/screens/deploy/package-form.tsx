import { Group, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ReplyLost } from '../../api/errors.ts';
import { Segments } from '../../display/segments.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { Hint } from '../../display/text.tsx';
import { LinesField, RadioField, VERBATIM, WordsField } from '../../forms/fields.tsx';
import { useAction } from '../../forms/use-action.ts';
import { PACKAGE_TYPES } from '../../parts/servers/packages.ts';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { DeployButtons } from './deploy-buttons.tsx';
import { DeployProblems } from './deploy-problems.tsx';
import { DeployProgress } from './deploy-progress.tsx';
import {
  deployOf,
  type LivePackage,
  type PackageValues,
  slugOf,
  valuesOf,
  varsProblem,
  withPastedName,
} from './package-values.ts';
import { ServerOutcome } from './server-outcome.tsx';
import { UnsavedGuard } from '../../forms/unsaved-guard.tsx';
import { useServerDeploy } from './use-deploy.ts';

const TYPES = (['npm', 'pypi', 'oci'] as const).map((value) => ({ value, label: PACKAGE_TYPES[value] }));
const EXAMPLES = { npm: '@playwright/mcp', pypi: 'mcp-server-git', oci: 'registry.example/team/server' };
const STATES = {
  per_caller: { label: 'Per caller', meaning: 'Each caller has a process and files of their own' },
  shared: { label: 'Shared', meaning: 'All callers use one process, and see the same files' },
};

const Line = TextInput.withProps(VERBATIM);

/** With `live`, it starts from that version, and keeps the settings that it has no field for. */
export function PackageForm({ live }: { live?: LivePackage }) {
  const { api } = useProject();
  const { deploy, progress, remember } = useServerDeploy(live);
  const { data: servers = [] } = useServers();
  const { data: secrets = [] } = api.useList('GET /v1/projects/:pid/secrets');
  const form = useForm<PackageValues>({ initialValues: valuesOf(live), validate: { vars: varsProblem } });
  const mutation = useAction({
    mutationFn: ({ values, isDry }: { values: PackageValues; isDry: boolean }) =>
      deploy({ ...deployOf(withPastedName(values), live), dry_run: isDry }),
    // Progress and errors appear above the form.
    onMutate: () => scrollTo({ top: 0 }),
    onSuccess: (_server, { values, isDry }) => isDry || form.resetDirty(values),
    onError: (failure, { values }) => failure instanceof ReplyLost && form.resetDirty(values),
  });
  const send = (isDry: boolean) => form.onSubmit((values) => mutation.mutate({ values, isDry }));
  const { error, isPending, variables } = mutation;
  const { type } = form.values;
  const slug = slugOf(withPastedName(form.values));

  return (
    <>
      {error && <DeployProblems error={error} onRetry={() => send(variables?.isDry === true)()} />}
      {mutation.isSuccess && <ServerOutcome server={mutation.data} onRolledBack={remember} />}
      <UnsavedGuard hasEdits={form.isDirty()} />
      {isPending && <DeployProgress lines={progress.length > 0 ? progress : ['Starting']} />}
      <Sheet>
        <form onSubmit={send(false)}>
          <Stack p="md">
            <Group gap="sm">
              <Segments
                label="Where it is published"
                data={TYPES}
                value={type}
                onChange={(chosen) => form.setFieldValue('type', chosen)}
              />
              <Hint flex="1 1 14rem">
                {!servers.some((server) => server.slug === slug)
                  ? 'A new server.'
                  : `Replaces the live version of ${slug}${live?.slug === slug ? ', and keeps its other settings' : ''}. You can roll back.`}
              </Hint>
              <DeployButtons mutation={mutation} onDryRun={() => send(true)()} />
            </Group>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <Line
                label={type === 'oci' ? 'Image' : 'Package'}
                description={type === 'oci' ? 'With its registry' : 'As it is published'}
                placeholder={EXAMPLES[type]}
                required
                {...form.getInputProps('name')}
              />
              <Line
                label="Version"
                description={type === 'oci' ? 'A tag or a digest' : 'Exact, or a range'}
                placeholder="latest"
                {...form.getInputProps('version')}
              />
              <Line
                label="Name"
                description="It ends the server’s URL"
                placeholder={slug}
                {...form.getInputProps('slug')}
              />
              <Line label="Program" description="Only if it has several" {...form.getInputProps('bin')} />
              <LinesField
                label="Arguments"
                description="One a line. ${NAME} stands for a secret or a var."
                {...form.getInputProps('args')}
              />
              <LinesField
                label="Vars"
                description="Plain settings, one NAME=value a line"
                {...form.getInputProps('vars')}
              />
              <WordsField
                label="Secrets"
                description="It gets only these. VARIABLE=SECRET gives one another name, and VARIABLE=connection:NAME each caller’s own account."
                data={secrets.map(({ name }) => name)}
                {...form.getInputProps('env')}
              />
              {type === 'oci' && (
                <Line
                  label="Registry secret"
                  description="For a private image: the name of a secret that holds user:password"
                  {...form.getInputProps('credentials')}
                />
              )}
            </SimpleGrid>
            <RadioField label="State" choices={STATES} {...form.getInputProps('state')} />
          </Stack>
        </form>
      </Sheet>
    </>
  );
}
