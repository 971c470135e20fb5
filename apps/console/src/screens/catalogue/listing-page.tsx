import type { ProjectListings } from '@berth/contracts';
import { Box, Group, NativeSelect, Stack, Switch, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { CopyField } from '../../display/copy-field.tsx';
import { Page } from '../../display/page.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { ErrorText, Hint } from '../../display/text.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';

type Listing = ProjectListings['servers'][number];

const ROUTE = 'PUT /v1/projects/:pid/servers/:slug/listing';

interface SettingProps {
  label: string;
  description: string;
  isOn: boolean;
  save: (isOn: boolean) => Promise<unknown>;
}

function Setting({ label, description, isOn, save }: SettingProps) {
  const change = useAction({ mutationFn: save });
  return (
    <Switch
      label={label}
      description={description}
      checked={change.isPending ? change.variables : isOn}
      error={change.error?.message}
      onChange={(event) => change.mutate(event.currentTarget.checked)}
    />
  );
}

function DescriptionForm({ server: { slug, description, own_description } }: { server: Listing }) {
  const { api } = useProject();
  const form = useForm({ initialValues: { description: description ?? '' } });
  return (
    <DialogForm
      form={form}
      submit="Save"
      action={(values) => api.send(ROUTE, { slug, body: { description: values.description.trim() || null } })}
    >
      <TextInput
        label="Description"
        description="Leave it empty to show what the server says of itself."
        placeholder={own_description ?? undefined}
        data-autofocus
        {...form.getInputProps('description')}
      />
    </DialogForm>
  );
}

function ServerRow({ server, isProjectListed }: { server: Listing; isProjectListed: boolean }) {
  const { api } = useProject();
  const { slug, listed, description, own_description } = server;
  const change = useAction({
    mutationFn: (value: string) =>
      api.send(ROUTE, { slug, body: { listed: value === 'null' ? null : value === 'true' } }),
  });
  return (
    <Group p="md" gap="sm" style={{ borderTop: '1px solid var(--line)' }}>
      <Box flex="1 1 16rem" miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={550}>
          {slug}
        </Text>
        <Hint>{description ?? own_description ?? 'It has no description.'}</Hint>
        {change.error && <ErrorText>{change.error.message}</ErrorText>}
      </Box>
      <DialogButton label="Describe" title={`Describe ${slug}`}>
        <DescriptionForm server={server} />
      </DialogButton>
      <NativeSelect
        aria-label={`Listing of ${slug}`}
        size="xs"
        data={[
          { value: 'null', label: `As the project: ${isProjectListed ? 'listed' : 'not listed'}` },
          { value: 'true', label: 'Listed' },
          { value: 'false', label: 'Not listed' },
        ]}
        value={change.isPending ? change.variables : String(listed)}
        onChange={(event) => change.mutate(event.currentTarget.value)}
      />
    </Group>
  );
}

export function ListingPage() {
  const { api, slug, tenant } = useProject();
  const listings = api.useQuery('GET /v1/projects/:pid/listing');
  const registry = api.useQuery('GET /v1/tenants/:tid/registry');
  return (
    <Page
      title="Listing"
      description="A listed server is in the catalogue, and on at the tenant’s one URL. Listing gives nobody access, and takes none away."
    >
      <LoadedPanel title="Servers" what="the listing" query={listings}>
        {({ listed, servers }) => (
          <>
            <Box p="md">
              <Setting
                label={`List the servers of ${slug}`}
                description="Turn this off for staging. Those who may use a server can still find it, and turn it on."
                isOn={listed}
                save={(isOn) => api.send('PUT /v1/projects/:pid/listing', { body: { listed: isOn } })}
              />
            </Box>
            {servers.map((server) => (
              <ServerRow key={server.slug} server={server} isProjectListed={listed} />
            ))}
          </>
        )}
      </LoadedPanel>
      <LoadedPanel
        title="Registry API"
        aside={`For all of ${tenant.slug}`}
        what="the registry"
        query={registry}
      >
        {({ url, public: isPublic }) => (
          <Stack p="md">
            <CopyField what="the registry’s URL" value={url} />
            <Setting
              label="Answer without a token"
              description="Some clients send none. Anyone can then read the names, descriptions and URLs of the listed servers that no policy restricts."
              isOn={isPublic}
              save={(isOn) => api.send('PUT /v1/tenants/:tid/registry', { body: { public: isOn } })}
            />
          </Stack>
        )}
      </LoadedPanel>
    </Page>
  );
}
