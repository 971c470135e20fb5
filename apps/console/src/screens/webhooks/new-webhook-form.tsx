import type { Webhook, WebhookEvent } from '@berth/contracts';
import { Checkbox, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import type { Owner } from './owner.ts';

const MEANINGS: Record<WebhookEvent, string> = {
  'server.failing': 'Half or more of a server’s calls fail',
  'server.recovered': 'It works again',
  'task.failed': 'A task fails or is interrupted',
  'exception.new': 'Code throws a new kind of exception',
  'approval.requested': 'A call waits for a person',
  'remote.changed': 'A remote server changes its definitions',
  'quota.near': '80% of a quota is used',
  'audit.entry': 'Each entry of the audit log',
};
const FORMATS = [
  { value: 'json', label: 'Signed JSON' },
  { value: 'slack', label: 'A Slack message' },
];

export function NewWebhookForm({ api, base }: Owner) {
  const form = useForm({
    initialValues: {
      url: '',
      events: ['server.failing', 'server.recovered'] as WebhookEvent[],
      format: 'json' as Webhook['format'],
    },
    validate: { events: (events) => (events.length > 0 ? undefined : 'Choose at least one event') },
    // Slack refuses any other body.
    onValuesChange({ url }, before) {
      if (url !== before.url && url.trim().startsWith('https://hooks.slack.com/'))
        form.setFieldValue('format', 'slack');
    },
  });
  const offered = Object.entries(MEANINGS).filter(
    ([event]) => event !== 'audit.entry' || base === '/v1/tenants/:tid/webhooks',
  );
  return (
    <DialogForm
      form={form}
      action={(values) => api.send(`POST ${base}`, { body: { ...values, url: values.url.trim() } })}
      submit="Create webhook"
      outcome={({ secret }) => (
        <ShownOnce what="secret" value={secret}>
          A receiver uses it to verify that a request is from Berth. Slack needs none.
        </ShownOnce>
      )}
    >
      <TextInput
        label="URL"
        description="It is stored encrypted, and only its host is shown again."
        placeholder="https://"
        autoComplete="off"
        data-autofocus
        {...form.getInputProps('url')}
      />
      <NativeSelect label="Format" data={FORMATS} {...form.getInputProps('format')} />
      <Checkbox.Group label="Events" {...form.getInputProps('events')}>
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" my={6}>
          {offered.map(([event, meaning]) => (
            <Checkbox key={event} value={event} label={event} description={meaning} />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
    </DialogForm>
  );
}
