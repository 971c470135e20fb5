import type { Connection } from '@berth/contracts';
import { Group, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { CONSOLE_PATH } from '../../api/public-path.ts';
import { countOf } from '../../display/format.ts';
import { Notice } from '../../display/notice.tsx';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { NameField, WordsField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { bodyOf, type ConnectionValues, SERVICES, valuesOf } from './connection-values.ts';

const OPTIONS = Object.entries(SERVICES).map(([value, label]) => ({ value, label }));
const credentialSettingsOf = ({ help: _help, client_secret: _secret, ...fields }: ConnectionValues) =>
  JSON.stringify(fields);

interface Props {
  /** Left out for a new one. */
  connection?: Connection;
  taken?: string[];
}

export function ConnectionDialog({ connection, taken = [] }: Props) {
  const { api, id } = useProject();
  const form = useForm({
    initialValues: valuesOf(connection),
    validate: {
      name: (name) => (taken.includes(name.trim()) ? 'The project has a connection of this name.' : null),
    },
  });
  const { service, name } = form.values;
  const holders = connection ? connection.people + connection.tokens.length : 0;
  const text = (key: keyof ConnectionValues, label: string, more = {}) => (
    <TextInput label={label} autoComplete="off" spellCheck={false} {...more} {...form.getInputProps(key)} />
  );
  const redirectUri =
    connection?.redirect_uri ??
    `${location.origin}${CONSOLE_PATH}/connected/${id}/${name.trim() || '<name>'}`;
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('PUT /v1/projects/:pid/connections/:name', {
          name: name.trim(),
          body: bodyOf(values, connection),
        })
      }
      submit="Save connection"
    >
      {!connection && (
        <NameField
          description="Lower-case letters, digits and hyphens, such as github"
          {...form.getInputProps('name')}
        />
      )}
      <NativeSelect label="How people connect" data={OPTIONS} {...form.getInputProps('service')} />
      {service === 'mcp' && text('mcp_url', 'The server’s URL', { required: true })}
      {service === 'oauth' && text('authorization_url', 'Authorization URL', { required: true })}
      {service === 'oauth' && text('token_url', 'Token URL', { required: true })}
      {service !== 'key' && (
        <>
          {text('client_id', 'Client id', {
            required: service !== 'mcp',
            description: `${service === 'mcp' ? 'Leave it empty if the server registers clients. Otherwise make' : 'Make'} a client there, with the redirect URI ${redirectUri}`,
            style: { overflowWrap: 'anywhere' },
          })}
          {text('client_secret', 'Client secret', {
            type: 'password',
            placeholder: connection?.has_client_secret ? 'Leave it empty to keep it' : undefined,
          })}
          <WordsField label="Scopes" {...form.getInputProps('scopes')} />
        </>
      )}
      <WordsField
        label="Hosts"
        description={`The only ones that get people’s credentials.${service === 'key' || service === 'oauth' ? '' : ' Left empty, the service’s own.'}`}
        {...form.getInputProps('hosts')}
      />
      <Group grow align="flex-start" gap="xs">
        {text('header', 'In the header', { placeholder: 'authorization' })}
        {text('parameter', 'Or the query parameter')}
      </Group>
      <Textarea
        label="Help"
        description="Shown to whoever connects, such as where to make a key"
        autosize
        {...form.getInputProps('help')}
      />
      {holders > 0 && credentialSettingsOf(form.values) !== credentialSettingsOf(valuesOf(connection)) && (
        <Notice tone="warning">{`This deletes ${countOf(holders, 'credential')}, and everyone has to connect again.`}</Notice>
      )}
    </DialogForm>
  );
}
