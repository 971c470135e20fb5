import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { IconArrowRight, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Json } from '../../api/json.ts';
import { formatDuration } from '../../display/format.ts';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { StatusBadge } from '../../display/status.tsx';
import { Muted } from '../../display/text.tsx';
import { submitting } from '../../forms/on-submit.ts';
import { CallView } from '../../parts/calls/call-view.tsx';
import { inputSchemaOf, requestFor } from '../../parts/calls/item-request.ts';
import { ItemTags } from '../../parts/calls/item-tags.tsx';
import { type Item, KINDS } from '../../parts/calls/items.ts';
import { InputEditor } from '../../parts/calls/schema-form/input-editor.tsx';
import { startingInput } from '../../parts/calls/schema-form/schema.ts';
import { type CallState, useCall } from '../../parts/calls/use-call.ts';
import { useProject } from '../../session/project-scope.tsx';
import classes from './inspector.module.css';

function Outcome({ state: { status, durationMs, traceId } }: { state: CallState }) {
  const { paths } = useProject();
  return (
    <>
      <Group gap="xs" wrap="nowrap" role="status">
        {status !== 'running' && <StatusBadge status={status} />}
        {durationMs !== undefined && formatDuration(durationMs)}
      </Group>
      {traceId && (
        // Leaving the page would cancel a call that is still running.
        <Anchor
          component={Link}
          to={paths.trace(traceId)}
          target={status === 'running' ? '_blank' : undefined}
          size="xs"
          fw={600}
        >
          <Group component="span" gap={2} wrap="nowrap">
            Open trace <IconArrowRight size={13} aria-hidden />
          </Group>
        </Anchor>
      )}
    </>
  );
}

interface Props {
  slug: string;
  /** Left out for the live one. */
  version: number | undefined;
  item: Item;
  /** What was last typed for it, so that a look at the trace or at another tool loses nothing. */
  draft: Json | undefined;
  onDraft: (input: Json) => void;
}

export function CallPanels({ slug, version, item, draft, onDraft }: Props) {
  const schema = inputSchemaOf(item);
  const [input, setInput] = useState(() => draft ?? startingInput(schema));
  const call = useCall(slug);
  const { verb } = KINDS[item.kind];
  return (
    <div className={classes.panels}>
      <Panel title={item.key} aside={<ItemTags item={item} />}>
        <form
          onSubmit={submitting(() => !call.isRunning && call.start({ ...requestFor(item, input), version }))}
        >
          <Stack p="md">
            {item.description && (
              <Text
                size="sm"
                mah="12rem"
                style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere', overflowY: 'auto' }}
              >
                {item.description}
              </Text>
            )}
            {item.kind !== 'resource' && (
              <InputEditor
                schema={schema}
                value={input}
                onChange={(changed) => {
                  setInput(changed);
                  onDraft(changed);
                }}
              />
            )}
            <Group gap="xs">
              <Button
                type="submit"
                leftSection={<IconPlayerPlayFilled size={14} />}
                aria-disabled={call.isRunning}
                data-disabled={call.isRunning || undefined}
              >
                {verb}
              </Button>
              {call.isRunning && (
                <Button variant="default" onClick={call.cancel}>
                  Cancel
                </Button>
              )}
            </Group>
          </Stack>
        </form>
      </Panel>
      <PaddedPanel title="Result" aside={call.state && <Outcome state={call.state} />}>
        {call.state ? (
          <CallView state={call.state} />
        ) : (
          <Muted ta="center" py={56}>
            Press {verb}. Progress, questions and the result appear here.
          </Muted>
        )}
      </PaddedPanel>
    </div>
  );
}
