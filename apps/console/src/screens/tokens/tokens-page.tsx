import type { Token } from '@berth/contracts';
import { CodeList, Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { Hint } from '../../display/text.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { NewTokenForm } from './new-token-form.tsx';

function reachOf({ server, project_id }: Token): string {
  if (server) return `Only calls to ${server}`;
  return project_id ? 'This project' : 'Every project';
}

const hasExpired = ({ expires_at }: Token) => expires_at !== null && Date.parse(expires_at) < Date.now();

const COLUMNS: Columns<Token> = {
  Name: (token) => (
    <Titled
      title={token.name}
      note={reachOf(token)}
      badge={hasExpired(token) && <Tag color="var(--amber)">Expired</Tag>}
    />
  ),
  Scopes: ({ scopes, withheld_scopes: withheld }) => (
    <>
      {scopes.length > 0 ? <CodeList items={scopes} /> : 'None'}
      {withheld.length > 0 && <Hint>Lost with its maker’s role: {withheld.join(', ')}</Hint>}
    </>
  ),
  'Last used': minor(({ last_used_at }) => <When at={last_used_at} />),
  Expires: minor(({ expires_at }) => <When at={expires_at} />),
};

export function TokensPage() {
  const { api, may, me } = useProject();
  const mayChange = may('manage');
  const create = (
    <DialogButton label="New token" title="New token" look="primary">
      <NewTokenForm />
    </DialogButton>
  );
  const revoke = ({ id, name }: Token) => (
    <ConfirmButton
      label="Revoke"
      title={`Revoke ${name}`}
      action={() => api.send('DELETE /v1/projects/:pid/tokens/:id', { id })}
    >
      It stops working at once, and so do the tokens that it made. The files that servers keep for them are
      deleted: download those first from each server’s Files tab.
      {id === me.id && ' You are signed in with it.'}
    </ConfirmButton>
  );
  return (
    <Page
      title="Tokens"
      description="For scripts, CI and clients that cannot sign in. None can do more than its maker."
      actions={mayChange && create}
    >
      <PagedTable
        name="Tokens"
        columns={COLUMNS}
        pages={api.pages('GET /v1/projects/:pid/tokens')}
        actions={mayChange ? revoke : undefined}
        empty="This project has no tokens. Members need none to connect a client: the server’s URL is enough."
      />
    </Page>
  );
}
