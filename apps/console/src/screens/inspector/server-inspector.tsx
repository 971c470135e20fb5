import type { Server } from '@berth/contracts';
import { Select } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import type { Json } from '../../api/json.ts';
import { ButtonLink, PlainButton } from '../../display/buttons.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { Muted } from '../../display/text.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { type Item, KIND_NAMES, searchFor } from '../../parts/calls/items.ts';
import { ServerNotices } from '../../parts/servers/server-tags.tsx';
import { editionOf, useVersions } from '../../parts/servers/use-server.ts';
import { VersionSelect } from '../../parts/servers/version-select.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { CallPanels } from './call-panels.tsx';
import classes from './inspector.module.css';
import { ItemList } from './item-list.tsx';
import { useItems } from './use-items.ts';

export function ServerInspector({ server, servers }: { server: Server; servers: Server[] }) {
  const { slug } = server;
  const { paths } = useProject();
  const navigate = useNavigate();
  // Drafts may hold anything, so they live in the session's cache: never stored, and gone at sign-out.
  const cache = useQueryClient();
  const { params, change } = useUrlQuery();
  const pinned = Number(params.get('version')) || undefined;
  const { data: versions = [] } = useVersions(slug, editionOf(server));
  const { items, asked, canChange } = useItems(server, pinned ?? server.version);
  const kind = KIND_NAMES.find((name) => params.has(name));
  const having = (name: 'key' | 'ownKey') =>
    items.data?.find((item) => !kind || (item.kind === kind && item[name] === params.get(kind)));
  // The manifest links to a tool by the server's own name for it.
  const selected = having('key') ?? having('ownKey');
  const draftKey = ['draft', server.id, selected?.kind, selected?.key];

  const linkTo = (item: Item) => `?${searchFor(item)}${pinned ? `&version=${pinned}` : ''}`;
  const pin = (version: number) =>
    change({ version: version === server.version ? undefined : String(version) });

  return (
    <Page
      isWide
      title="Inspector"
      description="Call a server as a client would. Calls are real, and each leaves a trace."
      actions={
        <>
          <Select
            size="xs"
            w={170}
            aria-label="Server"
            searchable={servers.length > 8}
            allowDeselect={false}
            data={servers.map((each) => each.slug)}
            value={slug}
            onChange={(chosen) => void navigate(paths.inspector(chosen ?? slug))}
          />
          <VersionSelect
            size="xs"
            w={150}
            aria-label="Version"
            versions={versions}
            value={pinned ?? server.version}
            onChange={pin}
          />
          {canChange && (
            <PlainButton loading={asked.isFetching} onClick={() => void asked.refetch()}>
              Refresh lists
            </PlainButton>
          )}
          <ButtonLink to={paths.server(slug)}>Connect</ButtonLink>
        </>
      }
    >
      <ServerNotices server={server} />
      <ProblemAlert problem={asked.error?.message} />
      <Loaded what="what the server offers" query={items}>
        {(all) => (
          <div className={classes.layout}>
            <ItemList items={all} selected={selected} linkTo={linkTo} />
            {selected ? (
              <CallPanels
                key={`${selected.kind} ${selected.key}`}
                slug={slug}
                version={pinned}
                item={selected}
                draft={cache.getQueryData<Json>(draftKey)}
                onDraft={(input) => cache.setQueryData(draftKey, input)}
              />
            ) : (
              <Sheet>
                <Muted ta="center" py={64} px="md">
                  {kind
                    ? `This version has no ${kind} “${params.get(kind)}”${kind === 'tool' ? ', or the policy hides it' : ''}. Choose another from the list.`
                    : 'This version has no tools, resources or prompts.'}
                </Muted>
              </Sheet>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
