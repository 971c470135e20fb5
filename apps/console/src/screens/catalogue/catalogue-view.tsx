import type { Catalogue, CatalogueEntry } from '@berth/contracts';
import { type Match, searchCatalogue, withAskedTools } from '@berth/ui-shared/catalogue-search';
import { Box, Group, SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { PlainButton } from '../../display/buttons.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { countOf } from '../../display/format.ts';
import { PaddedPanel } from '../../display/panel.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Hint, Muted } from '../../display/text.tsx';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { SearchField } from '../../forms/search-field.tsx';
import { useSession } from '../../session/session.tsx';
import { ClientEntries, InstallButtons } from './install.tsx';
import { ServerCard } from './server-card.tsx';

function OneUrl({ catalogue: { tenant, url, servers } }: { catalogue: Catalogue }) {
  const count = servers.filter(({ on }) => on).length;
  return (
    <PaddedPanel title="One URL for all of them" aside={`${count} on`} gap="xs">
      <Group gap="xs">
        <Box flex="1 1 20rem" miw={0}>
          <CopyField what="the one URL" value={url} />
        </Box>
        <InstallButtons slug={tenant.slug} url={url} />
        <DialogButton label="Other clients" title="Set up a client" look="plain" size="lg">
          <ClientEntries slug={tenant.slug} url={url} />
        </DialogButton>
      </Group>
      <Hint>
        Add it once, and sign in when your client asks. It has every server that you have on below, and
        follows your changes.
      </Hint>
    </PaddedPanel>
  );
}

const Cards = ({ matches }: { matches: Match[] }) => (
  <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
    {matches.map((match) => (
      <ServerCard key={match.server.url} match={match} />
    ))}
  </SimpleGrid>
);

function Unlisted({ matches, isSearching }: { matches: Match[]; isSearching: boolean }) {
  const [isOpen, setOpen] = useState(matches.some(({ server }) => server.on));
  return (
    <>
      <Group gap="xs">
        {!isSearching && (
          <PlainButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {countOf(matches.length, 'unlisted server')}
          </PlainButton>
        )}
        <Hint>Not listed, so off until you turn them on.</Hint>
      </Group>
      {(isOpen || isSearching) && <Cards matches={matches} />}
    </>
  );
}

/** Servers whose code decides are asked only once someone searches, since that wakes them. */
function useSearchable(servers: CatalogueEntry[], isSearching: boolean) {
  const { api } = useSession();
  const varying = servers.filter(({ tools_vary }) => tools_vary);
  const { data: asked = [], isLoading } = useQuery({
    queryKey: ['asked tools', varying.map(({ url, version }) => [url, version])],
    queryFn: () =>
      withAskedTools(varying, (server) => api.send('GET /v1/projects/:pid/servers/:slug/tools', server)),
    enabled: isSearching && varying.length > 0,
    staleTime: 60_000,
  });
  const toolsAt = new Map(asked.map(({ url, tools }) => [url, tools]));
  return {
    searchable: servers.map((server) => ({ ...server, tools: toolsAt.get(server.url) ?? server.tools })),
    isAsking: isLoading,
  };
}

function Servers({ catalogue: { servers } }: { catalogue: Catalogue }) {
  const inUrl = useUrlQuery();
  const text = inUrl.text('search') ?? '';
  const { searchable, isAsking } = useSearchable(servers, text !== '');
  if (servers.length === 0)
    return (
      <Muted>
        No server is open to you yet. They appear here once your tenant has deployed one and your role lets
        you call it.
      </Muted>
    );
  const matches = searchCatalogue(searchable, text);
  const listed = matches.filter(({ server }) => server.listed);
  const unlisted = matches.filter(({ server }) => !server.listed);
  return (
    <>
      <Group gap="sm">
        <SearchField
          placeholder="Search servers and tools"
          value={text}
          onChange={(search) => inUrl.change({ search }, IN_PLACE)}
        />
        <Hint role="status">{countOf(text ? matches.length : listed.length, 'server')}</Hint>
      </Group>
      {isAsking && <Muted>Asking some servers for their tools…</Muted>}
      {matches.length === 0 && !isAsking && (
        <Muted>No server of yours has that in its name, description or tools.</Muted>
      )}
      {listed.length > 0 && <Cards matches={listed} />}
      {unlisted.length > 0 && <Unlisted matches={unlisted} isSearching={text !== ''} />}
    </>
  );
}

/** `tenant` is a slug. */
export function CatalogueView({ tenant }: { tenant: string }) {
  const query = useSession().api.useQuery('GET /v1/me/catalogue/:tenant', { tenant });
  return (
    <Loaded what="your servers" query={query}>
      {(catalogue) => (
        <>
          <OneUrl catalogue={catalogue} />
          <Servers catalogue={catalogue} />
        </>
      )}
    </Loaded>
  );
}
