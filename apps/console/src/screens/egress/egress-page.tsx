import type { EgressGrant } from '@berth/contracts';
import { useForm } from '@mantine/form';
import { CodeList } from '../../display/cells.tsx';
import { Facts } from '../../display/facts.tsx';
import { countOf } from '../../display/format.ts';
import { Page } from '../../display/page.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { LinesField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { isOperator } from '../../session/rights.ts';

function GrantForm({ grant }: { grant: EgressGrant }) {
  const { api } = useProject();
  const form = useForm({ initialValues: { allow: grant.allow.join('\n'), ca: grant.ca ?? '' } });
  const save = ({ allow, ca }: typeof form.values) =>
    api.send('PUT /v1/projects/:pid/egress', {
      body: { allow: allow.split(/[\s,]+/).filter(Boolean), ca: ca.trim() || null },
    });
  return (
    <DialogForm form={form} action={save} submit="Save">
      <LinesField
        rows={5}
        label="Private hosts"
        description="One a line: a name, an address or a range. Each is granted on every port."
        placeholder={'db.internal\n10.1.0.0/16'}
        data-autofocus
        {...form.getInputProps('allow')}
      />
      <LinesField
        rows={5}
        label="Certificate authorities"
        description="Optional. PEM certificates to trust besides the usual ones."
        {...form.getInputProps('ca')}
      />
      <Hint>
        Saving restarts the project’s sandboxes once their calls are done, and they lose their state.
      </Hint>
    </DialogForm>
  );
}

export function EgressPage() {
  const { api, slug, me } = useProject();
  const query = api.useQuery('GET /v1/projects/:pid/egress');
  const change = query.data && (
    <DialogButton label="Change" title={`Egress grant of ${slug}`} look="primary">
      <GrantForm grant={query.data} />
    </DialogButton>
  );
  return (
    <Page
      title="Egress"
      description="The project’s code can reach public hosts. A private one needs an operator’s grant."
      actions={isOperator(me) && change}
    >
      <LoadedPanel
        title="Grant"
        aside={!isOperator(me) && 'Only an operator can change it'}
        what="the grant"
        query={query}
      >
        {({ allow, ca }) => (
          <Facts
            p="md"
            facts={{
              'Private hosts': allow.length > 0 ? <CodeList items={allow} /> : 'None',
              'Certificate authorities': ca
                ? `The usual ones, and ${countOf(ca.split('BEGIN CERTIFICATE').length - 1, 'private certificate')}`
                : 'The usual ones',
            }}
          />
        )}
      </LoadedPanel>
    </Page>
  );
}
