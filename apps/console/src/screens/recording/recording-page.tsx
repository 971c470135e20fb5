import type { RecordingState } from '@berth/contracts';
import {
  Alert,
  Divider,
  Fieldset,
  NativeSelect,
  Paper,
  Stack,
  Switch,
  TagsInput,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconRefreshAlert } from '@tabler/icons-react';
import { useState } from 'react';
import { ignoreLostReply } from '../../api/errors.ts';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Muted } from '../../display/text.tsx';
import { amountProblem } from '../../forms/amounts.ts';
import { Form } from '../../forms/form.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { retentionOptions } from './retention.ts';

const NARROW = { wrapper: { maxWidth: '22rem' } };

const valuesOf = ({ retention_ms, sample_rate, ...saved }: RecordingState) => ({
  retention_ms: String(retention_ms ?? ''),
  capture_payloads: saved.capture_payloads,
  capture_connected: saved.capture_connected,
  redact_keys: saved.redact_keys,
  // In percent. Without the rounding, 0.07 would read 7.000000000000001.
  sample_rate: String(Number((sample_rate * 100).toPrecision(12))),
});

function RecordingForm({ saved, mayChange }: { saved: RecordingState; mayChange: boolean }) {
  const { api } = useProject();
  const form = useForm({
    initialValues: valuesOf(saved),
    validate: { sample_rate: (typed) => amountProblem(typed, { most: 100 }) },
  });
  const [wasSaved, setSaved] = useState(false);
  const { values } = form;
  const isChanged = JSON.stringify(values) !== JSON.stringify(valuesOf(saved));
  const restarts =
    values.capture_payloads !== saved.capture_payloads ||
    String(values.redact_keys) !== String(saved.redact_keys);
  return (
    <Form
      form={form}
      action={({ retention_ms, sample_rate, ...rest }) =>
        api
          .send('PUT /v1/projects/:pid/recording', {
            body: {
              ...rest,
              retention_ms: retention_ms ? Number(retention_ms) : null,
              sample_rate: Number(sample_rate) / 100,
            },
          })
          .catch(ignoreLostReply)
      }
      onDone={(state) => {
        if (state) form.setValues(valuesOf(state));
        setSaved(true);
      }}
      submit="Save"
      isDisabled={!mayChange}
      aside={<Muted role="status">{wasSaved && !isChanged && 'Saved'}</Muted>}
    >
      <Fieldset variant="unstyled" disabled={!mayChange} miw={0}>
        <Stack gap="lg">
          <NativeSelect
            label="Keep traces for"
            description="Older ones are pruned by themselves, and cannot be recovered."
            styles={NARROW}
            data={retentionOptions(saved.retention_ms, saved.longest_retention_ms)}
            {...form.getInputProps('retention_ms')}
          />
          <Divider color="var(--faint-line)" />
          <TextInput
            label="Quick successes to keep"
            description="Slow and failed calls are always kept, and the charts count every call."
            styles={NARROW}
            required
            inputMode="decimal"
            autoComplete="off"
            rightSection="%"
            {...form.getInputProps('sample_rate')}
          />
          <Divider color="var(--faint-line)" />
          <Switch
            label="Capture payloads"
            description="Inputs, outputs, errors’ messages and functions’ bodies. Without them, a call cannot be searched by its content or repeated as it was."
            {...form.getInputProps('capture_payloads', { type: 'checkbox' })}
          />
          <Divider color="var(--faint-line)" />
          <Switch
            label="Capture calls that use a person’s own account"
            description="Their payloads and logs are otherwise left out. Each person who has connected is asked to agree before their next call."
            {...form.getInputProps('capture_connected', { type: 'checkbox' })}
          />
          <Divider color="var(--faint-line)" />
          <TagsInput
            label="More keys to redact"
            description="Besides password, authorization and the like. A key counts if it ends in one of these, in any case. Traces that are already stored do not change."
            placeholder="Type a key, then Enter"
            {...form.getInputProps('redact_keys')}
          />
        </Stack>
      </Fieldset>
      {restarts && (
        <Alert color="yellow" p="sm" icon={<IconRefreshAlert />}>
          Saving this restarts the project’s sandboxes. What they hold in memory is lost, and the next calls
          start cold.
        </Alert>
      )}
    </Form>
  );
}

export function RecordingPage() {
  const { api, may } = useProject();
  // The form starts from these, so it must never be given an earlier visit's.
  const query = api.useQuery('GET /v1/projects/:pid/recording', {}, { gcTime: 0 });
  const mayChange = may('manage');
  return (
    <Page
      title="Recording"
      description={`What this project’s traces keep.${mayChange ? '' : ' To change it, sign in as an owner or a developer.'}`}
    >
      <Paper withBorder p="lg">
        <Loaded what="the settings" query={query}>
          {(saved) => <RecordingForm saved={saved} mayChange={mayChange} />}
        </Loaded>
      </Paper>
    </Page>
  );
}
