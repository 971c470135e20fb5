import type { Login } from '@berth/contracts';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { useSession } from '../../session/session.tsx';
import { browserName } from './browser-name.ts';

const nameOf = ({ kind, name }: Login) => (kind === 'cli' ? `The CLI on ${name}` : browserName(name));

const COLUMNS: Columns<Login> = {
  Where: (login) => (
    <Titled title={nameOf(login)} note={login.address} badge={login.current && <Tag>This one</Tag>} />
  ),
  'Last used': ({ last_used_at }) => <When at={last_used_at} />,
  Ends: minor(({ expires_at }) => <When at={expires_at} />),
};

export function LoginsPanel() {
  const { api } = useSession();
  return (
    <PagedTable
      title="Logins"
      aside="Where you are signed in"
      columns={COLUMNS}
      pages={api.pages('GET /v1/me/logins')}
      actions={(login) =>
        !login.current && (
          <ConfirmButton
            label="End"
            title={`End the login of ${nameOf(login)}`}
            action={() => api.send('DELETE /v1/me/logins/:id', { id: login.id })}
          >
            It is signed out at once. Tokens that were made there keep working.
          </ConfirmButton>
        )
      }
    />
  );
}
