import {
  type Config,
  planImport,
  type ProjectState,
  readConfig,
  readProject,
  replacementFor,
  runDeploy,
  UnreadableFile,
} from '@berth/importer';
import { Box, Button, Checkbox, Code, Group, Stack } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { BERTH_URL } from '../../api/public-path.ts';
import { CodeBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { countOf } from '../../display/format.ts';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { Hint } from '../../display/text.tsx';
import { FileTextField } from '../../forms/fields.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';
import { DeployButton } from './deploy-buttons.tsx';
import { PlanRow, type RowState, serverOf } from './import-plan.tsx';
import { UnsavedGuard } from '../../forms/unsaved-guard.tsx';

const EXAMPLE = `{
  "mcpServers": {
    "memory": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"] },
    "tracker": { "url": "https://mcp.example.com/mcp", "headers": { "Authorization": "Bearer …" } }
  }
}`;

interface Opened {
  config: Config;
  before: ProjectState;
}

function Plan({ config, before, onBack }: Opened & { onBack: () => void }) {
  const project = useProject();
  const [values, setValues] = useState<Record<string, string>>({});
  const [perPerson, setPerPerson] = useState(false);
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const [states, setStates] = useState<Record<number, RowState>>({});
  const [existing, setExisting] = useState(before);
  const options = { berthUrl: BERTH_URL, perPerson, lookup: ({ name }: { name: string }) => values[name] };
  const items = planImport(config.entries, existing, options);
  const serverAt = (index: number) => serverOf(items[index], states[index]);
  const waiting = items.flatMap((item, index) =>
    item.action === 'deploy' && !leftOut.includes(index) && !serverAt(index) ? [index] : [],
  );

  const run = useAction({
    async mutationFn() {
      // An earlier press, or someone else, may have taken names since the plan was made.
      const now = await readProject(project.api, before.mayWriteSecrets);
      setExisting(now);
      for (const [index, item] of planImport(config.entries, now, options).entries()) {
        if (item.action !== 'deploy' || !waiting.includes(index)) continue;
        const show = (state: RowState) => setStates((all) => ({ ...all, [index]: state }));
        show('Starting');
        show(await runDeploy(project.api, project, item, show));
      }
    },
  });
  const serverUrl = items.flatMap((_item, index) => serverAt(index) || [])[0]?.url;
  const replacement = serverUrl && !run.isPending && replacementFor(config.dialect, { serverUrl });

  return (
    <>
      <UnsavedGuard hasEdits={run.isPending} />
      <ProblemAlert problem={run.error?.message} />
      <Panel title="Plan" aside={`${countOf(items.length, 'server')} in the file`}>
        <Box component="ul" m={0} p={0}>
          {items.map((item, index) => (
            <PlanRow
              key={index}
              item={item}
              state={states[index]}
              values={values}
              isChosen={!leftOut.includes(index)}
              isLocked={run.isPending}
              onChoose={(isChosen) =>
                setLeftOut(isChosen ? leftOut.filter((each) => each !== index) : [...leftOut, index])
              }
              onValue={(name, value) => setValues({ ...values, [name]: value })}
            />
          ))}
        </Box>
        <Group p="md" gap="sm" justify="flex-end">
          {waiting.length > 0 && (
            <Checkbox
              flex="1 1 18rem"
              label="Each person connects their own keys"
              description="Wherever a key’s host is known. Otherwise everyone acts with the keys in this file."
              checked={perPerson}
              disabled={run.isPending}
              onChange={(event) => setPerPerson(event.currentTarget.checked)}
            />
          )}
          <Button variant="default" disabled={run.isPending} onClick={onBack}>
            Back to the text
          </Button>
          {waiting.length > 0 && (
            <DeployButton loading={run.isPending} onClick={() => run.mutate()}>
              Import {countOf(waiting.length, 'server')}
            </DeployButton>
          )}
        </Group>
      </Panel>
      {replacement && (
        <PaddedPanel
          title="The entry that replaces them"
          aside={<CopyIcon what="the entry" value={replacement} />}
          gap="xs"
        >
          <Hint>
            It is the same for your colleagues, and holds no key. Keep what was skipped beside it. Claude
            Desktop’s file takes only commands, so there run <Code>berth stdio</Code> with this URL.
          </Hint>
          <CodeBlock>{replacement}</CodeBlock>
        </PaddedPanel>
      )}
    </>
  );
}

/** The text holds keys, so it is read in the browser, and is off the screen once there is a plan. */
export function ImportForm() {
  const { api, may } = useProject();
  const [text, setText] = useInputState('');
  const open = useAction({
    mutationFn: async (): Promise<Opened> => ({
      config: readConfig(text),
      before: await readProject(api, may('secrets:write')),
    }),
  });
  if (open.isSuccess) return <Plan {...open.data} onBack={open.reset} />;
  const isUnreadable = open.error instanceof UnreadableFile;
  return (
    <Sheet>
      <Stack p="md">
        <ProblemAlert problem={isUnreadable ? undefined : open.error?.message} />
        <FileTextField
          label="Configuration"
          description="Of Claude, Cursor, VS Code, Windsurf, Codex or another client, or a server.json from the Registry"
          placeholder={EXAMPLE}
          rows={14}
          resize="vertical"
          value={text}
          error={isUnreadable && open.error?.message}
          onChange={setText}
        />
        <Group gap="sm">
          <Hint flex="1 1 14rem">
            Your browser reads it. Nothing is sent or stored until you accept the plan.
          </Hint>
          <Button loading={open.isPending} onClick={() => open.mutate()}>
            Show the plan
          </Button>
        </Group>
      </Stack>
    </Sheet>
  );
}
