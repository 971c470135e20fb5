import type { Policy, ServerAccess, ServerDetail, ServerUser } from '@berth/contracts';
import { describeAudience } from '@berth/ui-shared/policy-text';
import { CodeList, Tag, Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { Facts } from '../../display/facts.tsx';
import { Notice } from '../../display/notice.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useAccess, usePolicy } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { namesIn } from './audience-fields.tsx';
import { PolicyForm } from './policy-form.tsx';

const COLUMNS: Columns<ServerUser> = {
  Who: ({ name, kind }) => <Titled title={name} badge={kind === 'token' && <Tag>Token</Tag>} />,
  Groups: minor(({ groups }) => (groups.length > 0 ? <CodeList items={groups} /> : 'None')),
};

const waysOf = ({ direct, through }: ServerUser) =>
  [direct && 'At its URL', through.length > 0 && `Through ${through.join(', ')}`].filter(Boolean).join('. ');

function openTo({ allow }: Policy, access: ServerAccess | undefined): string {
  if (!allow) return 'Everyone who reaches it';
  const named = describeAudience(allow, namesIn(access));
  return named ? `Only ${named}` : 'Nobody';
}

export function AccessTab({ server: { slug, manifest, settings } }: { server: ServerDetail }) {
  const { may } = useProject();
  const policy = usePolicy(slug, { gcTime: 0 });
  const query = useAccess(slug);
  const access = query.data;
  const scopes = [...new Set([...((manifest.scopes ?? []) as string[]), ...(settings.scopes ?? [])])];
  const usersWho = (can: boolean) => ({
    ...query,
    data: access?.users.filter(({ obstacle }) => can === !obstacle),
  });
  const edit = policy.data && access && (
    <DialogButton label="Edit" title={`Who may use ${slug}`} look="plain">
      <PolicyForm slug={slug} policy={policy.data} access={access} />
    </DialogButton>
  );
  return (
    <>
      <LoadedPanel title="Policy" aside={edit} what="the policy" query={policy}>
        {(shown) => (
          <Facts
            p="md"
            facts={{
              'Open to': openTo(shown, access),
              Reached: shown.direct === false ? 'Only through a composed server' : 'At its own URL too',
              'Scopes needed': scopes.length > 0 && <CodeList items={scopes} />,
              'Also takes the tokens of': access?.issuers.join(', ') || undefined,
            }}
          />
        )}
      </LoadedPanel>
      {access?.is_public && <Notice tone="warning" title="Anyone can use it, with no token" />}
      {may('manage') && (
        <>
          <LoadedTable
            title="Who can use this"
            columns={{ ...COLUMNS, How: waysOf }}
            query={usersWho(true)}
            empty="No member and no token."
          />
          <LoadedTable
            title="Who cannot"
            columns={{ ...COLUMNS, Why: ({ obstacle }) => obstacle }}
            query={usersWho(false)}
            empty="Only those without a role or a token in this project."
          />
        </>
      )}
    </>
  );
}
