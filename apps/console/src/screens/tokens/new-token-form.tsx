import type { Server } from '@berth/contracts';
import { Checkbox, NativeSelect, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { NameField, WordsField } from '../../forms/fields.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import { OWN_SCOPES } from '../../parts/access/scope-meanings.ts';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';

const DAY_MS = 86_400_000;
const LIFETIMES = [
  ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${days} days` })),
  { value: '', label: 'Never' },
];
/** No slug can be spelled so. */
const WHOLE_TENANT = '*';

/** Why a token with these would be of no use, or hold a scope that does nothing. */
function scopesProblem(
  own: string[],
  scopes: string[],
  reach: string,
  servers: Server[],
): string | undefined {
  const server = servers.find(({ slug }) => slug === reach);
  const idle = server ? own.filter((scope) => scope === 'read' || scope === 'secrets:write') : [];
  if (idle.length > 0)
    return `A token for ${reach} can only call it, so ${idle.join(' and ')} would do nothing. Choose mcp, or make it good for the project.`;
  if (own.length > 0) return undefined;
  if (scopes.length === 0) return 'Choose at least one scope';
  const reachesPublic = (server ? [server] : servers).some(({ auth }) => auth === 'none');
  return reachesPublic ? undefined : 'Choose mcp too: your own scopes allow no call by themselves.';
}

export function NewTokenForm() {
  const { api, slug, tenant, managesTenant } = useProject();
  const { data: servers = [] } = useServers();
  const form = useForm({
    initialValues: { name: '', own: ['mcp'], scopes: [] as string[], server: '', expires_at: '90' },
    validate: { own: (own, { scopes, server }) => scopesProblem(own, scopes, server, servers) },
  });
  const reaches = [
    { value: '', label: `The project ${slug}` },
    ...(managesTenant ? [{ value: WHOLE_TENANT, label: `Every project of ${tenant.slug}` }] : []),
    ...servers.map((server) => ({ value: server.slug, label: `Only calls to ${server.slug}` })),
  ];
  const create = ({ name, own, scopes, server, expires_at: days }: typeof form.values) =>
    api.send('POST /v1/projects/:pid/tokens', {
      body: {
        name,
        scopes: [...own, ...scopes],
        ...(server === WHOLE_TENANT ? { whole_tenant: true } : { server: server || null }),
        expires_at: days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null,
      },
    });
  return (
    <DialogForm
      form={form}
      action={create}
      submit="Create token"
      outcome={({ token }) => <ShownOnce what="token" value={token} />}
    >
      <NameField description="Traces show it as the caller." {...form.getInputProps('name')} />
      <Checkbox.Group label="Scopes" {...form.getInputProps('own')}>
        <Stack gap="xs" my={6}>
          {Array.from(OWN_SCOPES, ([scope, meaning]) => (
            <Checkbox key={scope} value={scope} label={scope} description={meaning} />
          ))}
        </Stack>
      </Checkbox.Group>
      <WordsField
        label="Your own scopes"
        placeholder="Such as weather:read"
        {...form.getInputProps('scopes')}
      />
      <NativeSelect label="Good for" data={reaches} {...form.getInputProps('server')} />
      <NativeSelect label="Expires" data={LIFETIMES} {...form.getInputProps('expires_at')} />
    </DialogForm>
  );
}
