import type { UpstreamEntry } from '@berth/contracts';
import { waysToRun } from '@berth/importer';
import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import { BUTTON_LOOKS } from '../../display/buttons.tsx';
import { Tag, Titled } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { SearchField } from '../../forms/search-field.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { RegistryEntryForm } from './registry-entry-form.tsx';

const COLUMNS: Columns<UpstreamEntry> = {
  Server: ({ name, description, is_deprecated }) => (
    <Titled
      title={name}
      note={description}
      badge={is_deprecated && <Tag color="var(--amber)">Deprecated</Tag>}
    />
  ),
  Version: minor(({ version }) => version),
  From: minor(({ server }) => waysToRun(server)[0] ?? 'Nothing that Berth can host'),
};

export function RegistrySearch() {
  const { api } = useProject();
  const inUrl = useUrlQuery();
  const search = inUrl.text('search');
  const [chosen, setChosen] = useState<UpstreamEntry>();
  if (chosen) return <RegistryEntryForm entry={chosen} onBack={() => setChosen(undefined)} />;
  return (
    <>
      <Group>
        <SearchField
          placeholder="Search the registry by name"
          value={search ?? ''}
          onChange={(text) => inUrl.change({ search: text }, IN_PLACE)}
        />
      </Group>
      <PagedTable
        name="Published servers"
        columns={COLUMNS}
        pages={api.pages('GET /v1/projects/:pid/upstream-servers', { query: { search } })}
        empty="The registry has no server with that in its name."
        actions={(entry) =>
          waysToRun(entry.server).length > 0 && (
            <Button
              {...BUTTON_LOOKS.row}
              aria-label={`Set up ${entry.name}`}
              onClick={() => setChosen(entry)}
            >
              Set up
            </Button>
          )
        }
      />
    </>
  );
}
