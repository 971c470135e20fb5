import type { Connection } from '@berth/contracts';
import { CodeList, Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { countOf } from '../../display/format.ts';
import { Page } from '../../display/page.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { ConnectionDialog } from './connection-dialog.tsx';
import { SERVICES, valuesOf } from './connection-values.ts';
import { TokenDialog } from './token-dialog.tsx';

const holdersOf = ({ people, tokens }: Connection) =>
  `${people} ${people === 1 ? 'person' : 'people'}, ${countOf(tokens.length, 'token')}`;

const COLUMNS: Columns<Connection> = {
  Name: (connection) => <Titled title={connection.name} note={SERVICES[valuesOf(connection).service]} />,
  Hosts: minor(({ hosts }) => <CodeList items={hosts} />),
  'Used by': minor(({ servers }) => servers.join(', ') || 'No server'),
  Connected: holdersOf,
};

export function ConnectionsPage() {
  const { api, may } = useProject();
  const query = api.useList('GET /v1/projects/:pid/connections');
  const mayChange = may('secrets:write');

  function actions(connection: Connection) {
    const { name, servers } = connection;
    return (
      <>
        <DialogButton label="Edit" title={`Edit ${name}`}>
          <ConnectionDialog connection={connection} />
        </DialogButton>
        <DialogButton label="Tokens" title={`Tokens’ credentials at ${name}`}>
          <TokenDialog connection={connection} />
        </DialogButton>
        <DeleteButton
          name={name}
          action={() => api.send('DELETE /v1/projects/:pid/connections/:name', { name })}
        >
          The credentials of {holdersOf(connection)} go with it.
          {servers.length > 0 && ` Calls that need it will fail, at ${servers.join(', ')}.`}
        </DeleteButton>
      </>
    );
  }
  return (
    <Page
      title="Connections"
      description="Outside services at which each caller uses their own account. A server holds only a placeholder."
      actions={
        mayChange &&
        query.data && (
          <DialogButton label="New connection" title="New connection" look="primary">
            <ConnectionDialog taken={query.data.map(({ name }) => name)} />
          </DialogButton>
        )
      }
    >
      <LoadedTable
        name="Connections"
        columns={COLUMNS}
        query={query}
        actions={mayChange ? actions : undefined}
        empty="None yet. Define one, and then name it in a deploy: berth deploy npm:some-server --connection TOKEN=name"
      />
    </Page>
  );
}
