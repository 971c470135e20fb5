import type { TraceDetail, Version } from '@berth/contracts';
import { settingsOf } from '@berth/server-model';
import { Button, Checkbox, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { Notice } from '../../../display/notice.tsx';
import { Loaded } from '../../../display/query-states.tsx';
import { useCloseDialog } from '../../../forms/dialog-button.tsx';
import { submitting } from '../../../forms/on-submit.ts';
import { CallView } from '../../../parts/calls/call-view.tsx';
import { inputSchemaOf } from '../../../parts/calls/item-request.ts';
import { itemsOf } from '../../../parts/calls/items.ts';
import { InputEditor } from '../../../parts/calls/schema-form/input-editor.tsx';
import { useCall } from '../../../parts/calls/use-call.ts';
import { usePolicy, useVersion, useVersions } from '../../../parts/servers/use-server.ts';
import { VersionSelect } from '../../../parts/servers/version-select.tsx';
import { useProject } from '../../../session/project-scope.tsx';
import type { RecordedCall } from './recorded-call.ts';

const FLAWS = {
  missing: 'The input was not captured. Type it again.',
  cut: 'The input was too long, and only its start was recorded. Type it again.',
  redacted: 'Parts of the input were not recorded. Replace each [redacted] to replay it.',
};
const URI_SCHEMA = { type: 'object', properties: { uri: { type: 'string' } }, required: ['uri'] };

interface Props {
  trace: TraceDetail;
  recorded: RecordedCall;
}

function Fields({ trace, recorded, versions }: Props & { versions: Version[] }) {
  const { paths } = useProject();
  const navigate = useNavigate();
  const close = useCloseDialog();
  const { method, name: own, flaw } = recorded;
  const [version, setVersion] = useState(versions.find(({ live }) => live)?.version ?? trace.version);
  const [input, setInput] = useState(recorded.input);
  const [isConfirmed, setConfirmed] = useState(false);
  const detail = useVersion(trace.server, version);
  const policy = usePolicy(trace.server);
  const call = useCall(trace.server);

  const kind = method === 'tools/call' ? 'tool' : 'prompt';
  const settings = kind === 'tool' && own !== undefined ? settingsOf(policy.data ?? {}, own) : {};
  const name = settings.name ?? own;
  const item = itemsOf(detail.data?.manifest ?? {}, policy.data).find(
    (each) => each.kind === kind && each.key === name,
  );
  const isKnown = detail.data?.version === version && !policy.isPending;
  const needsConfirming = method === 'tools/call' && !item?.isReadOnly;
  // The server would take that text for the real value, and might store it.
  const isIncomplete = flaw === 'redacted' && JSON.stringify(input).includes('[redacted]');
  const isReady = isKnown && !isIncomplete && (isConfirmed || !needsConfirming);

  async function replay() {
    const params = name === undefined ? input : { name, arguments: input };
    const { traceId, reply } = await call.start({ method, params, version, replay_of: trace.id });
    if (!traceId || !reply) return;
    close();
    await navigate(paths.trace(traceId));
  }

  return (
    <Stack>
      <form id="replay" onSubmit={submitting(() => isReady && !call.isRunning && replay())}>
        <Stack>
          {flaw && <Notice tone="warning">{FLAWS[flaw]}</Notice>}
          <VersionSelect
            label={`Run on (it ran on version ${trace.version})`}
            versions={versions}
            value={version}
            onChange={setVersion}
          />
          {isKnown && name !== undefined && !item && (
            <Notice tone="warning">
              {settings.hidden
                ? `The server’s policy hides ${own}.`
                : `Version ${version} does not list ${name}.`}
            </Notice>
          )}
          <Loaded what="the version" query={detail}>
            {() => (
              <>
                <InputEditor
                  schema={item ? inputSchemaOf(item) : name === undefined ? URI_SCHEMA : {}}
                  value={input}
                  onChange={setInput}
                />
                {needsConfirming && (
                  <Checkbox
                    label="Run it again for real"
                    description="This tool is not marked read-only, so whatever it changes or sends may happen twice."
                    checked={isConfirmed}
                    onChange={({ target }) => setConfirmed(target.checked)}
                  />
                )}
              </>
            )}
          </Loaded>
        </Stack>
      </form>
      {call.state && <CallView state={call.state} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={call.isRunning ? call.cancel : close}>
          Cancel
        </Button>
        <Button type="submit" form="replay" disabled={!isReady} loading={call.isRunning}>
          Replay
        </Button>
      </Group>
    </Stack>
  );
}

export default function ReplayForm(props: Props) {
  return (
    <Loaded what="the server’s versions" query={useVersions(props.trace.server)}>
      {(versions) => <Fields {...props} versions={versions} />}
    </Loaded>
  );
}
