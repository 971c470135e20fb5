import type { Server, UpstreamEntry } from '@berth/contracts';
import {
  deployOfServerJson,
  describeKey,
  type ProjectState,
  readProject,
  runDeploy,
  waysToRun,
} from '@berth/importer';
import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { BERTH_URL } from '../../api/public-path.ts';
import { countOf } from '../../display/format.ts';
import { ProseLink } from '../../display/links.tsx';
import { Notice } from '../../display/notice.tsx';
import { PaddedPanel } from '../../display/panel.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Hint } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { UnsavedGuard } from '../../forms/unsaved-guard.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';
import { DeployButton } from './deploy-buttons.tsx';
import { Failure, InputField } from './import-plan.tsx';
import { useLoadOnce } from './use-load-once.ts';

interface Props {
  entry: UpstreamEntry;
  onBack: () => void;
}

function Fields({ entry: { server }, before }: Pick<Props, 'entry'> & { before: ProjectState }) {
  const project = useProject();
  const ways = waysToRun(server);
  const [way, setWay] = useState(0);
  const [slug, setSlug] = useState('');
  const [values, setValues] = useState<Record<string, string>>({});
  const [perPerson, setPerPerson] = useState(false);
  const [progress, setProgress] = useState('');
  const plan = (state: ProjectState) =>
    deployOfServerJson(server, {
      values,
      way,
      slug: slug.trim() || undefined,
      perPerson,
      project: state,
      berthUrl: BERTH_URL,
    });
  const item = plan(before);
  const deploy = useAction({
    async mutationFn(): Promise<{ server: Pick<Server, 'slug' | 'tools'> } | { reason: string }> {
      setProgress('Starting');
      // An earlier press, or someone else, may have taken names since the form opened.
      const now = plan(await readProject(project.api, before.mayWriteSecrets));
      if (now.action === 'deploy') return await runDeploy(project.api, project, now, setProgress);
      return now.action === 'keep' ? { server: now.server } : { reason: now.reason };
    },
  });
  const outcome = deploy.data;
  if (outcome && 'server' in outcome) {
    const { slug: hosted, tools } = outcome.server;
    return (
      <Text size="sm" role="status">
        <ProseLink to={project.paths.server(hosted)}>{hosted}</ProseLink> is hosted, with{' '}
        {countOf(tools.length, 'tool')}.
      </Text>
    );
  }
  const isLocked = deploy.isPending;
  return (
    <>
      <UnsavedGuard hasEdits={isLocked} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs">
        <TextInput
          size="xs"
          label="Slug"
          placeholder={item.action === 'deploy' ? item.request.slug : item.name}
          disabled={isLocked}
          value={slug}
          onChange={(event) => setSlug(event.currentTarget.value)}
        />
        <NativeSelect
          size="xs"
          label="From"
          disabled={isLocked}
          data={ways.map((label, index) => ({ value: String(index), label }))}
          value={String(way)}
          onChange={(event) => {
            // A key that was typed for one host is not for another.
            setValues({});
            setWay(Number(event.currentTarget.value));
          }}
        />
        {item.inputs.map((input) => (
          <InputField
            key={input.name}
            input={input}
            values={values}
            isLocked={isLocked}
            onValue={(name, value) => setValues({ ...values, [name]: value })}
          />
        ))}
      </SimpleGrid>
      {item.inputs.some(({ isSecret }) => isSecret) && (
        <Checkbox
          label="Each person connects their own key"
          description="Wherever the key’s host is known. A key that you give here then connects only you."
          checked={perPerson}
          disabled={isLocked}
          onChange={(event) => setPerPerson(event.currentTarget.checked)}
        />
      )}
      {item.action === 'deploy' &&
        [...item.keys.map(describeKey), ...item.notes].map((line) => <Hint key={line}>{line}</Hint>)}
      {item.action === 'keep' && (
        <Hint>It is hosted already, as {item.server.slug}. Give another slug to host it twice.</Hint>
      )}
      {item.action === 'skip' && <Hint>{item.reason.replaceAll('`', '')}</Hint>}
      <ProblemAlert problem={deploy.error?.message} />
      {outcome && <Failure {...outcome} />}
      <Group justify="flex-end" wrap="nowrap">
        {isLocked && (
          <Hint ff="monospace" role="log" truncate flex={1}>
            {progress}
          </Hint>
        )}
        <DeployButton loading={isLocked} disabled={item.action !== 'deploy'} onClick={() => deploy.mutate()}>
          Deploy
        </DeployButton>
      </Group>
    </>
  );
}

/** A form made from what a registry's entry says that its server needs. */
export function RegistryEntryForm({ entry, onBack }: Props) {
  const { api, may } = useProject();
  const query = useLoadOnce(() => readProject(api, may('secrets:write')));
  const back = (
    <Button size="compact-xs" variant="default" onClick={onBack}>
      Back to the results
    </Button>
  );
  return (
    <PaddedPanel title={entry.name} aside={back} gap="sm" style={{ overflowWrap: 'anywhere' }}>
      <Text size="sm">{entry.description}</Text>
      {entry.is_deprecated && <Notice tone="warning">Its publisher has deprecated it.</Notice>}
      <Loaded what="the project" query={query}>
        {(before) => <Fields entry={entry} before={before} />}
      </Loaded>
    </PaddedPanel>
  );
}
