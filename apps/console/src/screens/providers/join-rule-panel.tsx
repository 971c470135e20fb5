import type { JoinRule } from '@berth/contracts';
import { Alert, Stack, TagsInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { BERTH_URL } from '../../api/public-path.ts';
import { CodeList } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { Facts } from '../../display/facts.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField, WordsField } from '../../forms/fields.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';

function RuleForm({ rule }: { rule: JoinRule }) {
  const { api } = useTenant();
  const form = useForm({ initialValues: rule });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('PUT /v1/tenants/:tid/join-rule', {
          body: { ...values, scopes: values.role === 'user' ? values.scopes : [] },
        })
      }
      submit="Save"
    >
      <WordsField
        label="Domains"
        description="Of addresses that the provider has verified."
        placeholder="Such as example.com"
        data-autofocus
        {...form.getInputProps('domains')}
      />
      {/* A group's name may hold commas, as a directory's often does. */}
      <TagsInput
        label="Groups"
        description="Press Enter after each."
        splitChars={[]}
        {...form.getInputProps('groups')}
      />
      <RadioField
        label="Role"
        choices={{ user: ROLES.user, guest: ROLES.guest }}
        {...form.getInputProps('role')}
      />
      {form.values.role === 'user' && (
        <WordsField
          label="Scopes"
          description="Your own, given to those who join."
          {...form.getInputProps('scopes')}
        />
      )}
    </DialogForm>
  );
}

const listed = (words: string[]) => words.length > 0 && <CodeList items={words} />;

function Rule({ rule: { domains, groups, role, scopes } }: { rule: JoinRule }) {
  const { slug } = useTenant();
  const { data: options } = useSignInOptions(slug);
  const isSet = domains.length + groups.length > 0;
  const link = `${BERTH_URL}/console/sign-in?tenant=${slug}`;
  return (
    <Stack p="md">
      <Muted>
        {isSet
          ? `Whoever signs in through the provider, and is in one of these domains or groups, joins as a ${role}.`
          : 'Only those with an invitation can join. A rule lets everyone from a domain or a group join as a user, who connects clients and sees no traces.'}
      </Muted>
      {isSet && options?.provider === null && (
        <Alert role="note" color="yellow" p="sm">
          The rule lets nobody in until there is a provider.
        </Alert>
      )}
      {isSet && (
        <Facts
          facts={{
            Domains: listed(domains),
            Groups: listed(groups),
            'Scopes given': listed(scopes),
            'Link to send round': <CopyField what="the sign-in link" value={link} />,
          }}
        />
      )}
    </Stack>
  );
}

export function JoinRulePanel() {
  const { api } = useTenant();
  const query = api.useQuery('GET /v1/tenants/:tid/join-rule');
  const change = query.data && (
    <DialogButton label="Edit" title="Who joins with no invitation" look="plain">
      <RuleForm rule={query.data} />
    </DialogButton>
  );
  return (
    <LoadedPanel title="Join rule" aside={change} what="the join rule" query={query}>
      {(rule) => <Rule rule={rule} />}
    </LoadedPanel>
  );
}
