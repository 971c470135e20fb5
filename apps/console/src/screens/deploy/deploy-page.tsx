import type { ServerDetail, VersionSource } from '@berth/contracts';
import { Code, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { pretty, textOf } from '../../api/json.ts';
import { ButtonLink } from '../../display/buttons.tsx';
import { countOf } from '../../display/format.ts';
import { Notice } from '../../display/notice.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Segments } from '../../display/segments.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { FolderDrop } from './folder-drop.tsx';
import { type Folder, slugFrom } from './folder.ts';
import { ImportForm } from './import-form.tsx';
import { configFor, namingDocument } from './openapi-document.ts';
import { PackageForm } from './package-form.tsx';
import { RegistrySearch } from './registry-search.tsx';
import { ServerWorkspace } from './server-workspace.tsx';
import { StarterPicker } from './starter-picker.tsx';
import { SERVER_STARTERS } from './starters.ts';
import { CONFIG, configIn } from './upload.ts';
import { useLoadOnce } from './use-load-once.ts';

const MOST_NAMED = 12;
/** The editor would deploy the files of any other kind as code. */
const EDITABLE_KINDS = ['code', 'openapi', 'remote', 'composed'];
const SOURCES = [
  { value: 'code', label: 'Code' },
  { value: 'package', label: 'Package' },
  { value: 'import', label: 'Import' },
  { value: 'registry', label: 'Registry' },
];
const DESCRIPTIONS: Record<string, string> = {
  package: 'Berth installs a published server, and runs it as a process in a sandbox.',
  import: 'Paste a client’s configuration, and Berth hosts the servers in it. Its keys become secrets.',
  registry: 'Find a published server, and fill in what it needs. Anyone can publish one, so check who did.',
};

function Editor({ live }: { live: ServerDetail & VersionSource }) {
  const { slug, settings, files, entry, args, vars, binary_files } = live;
  if (settings.package) return <PackageForm live={live} />;
  if (!EDITABLE_KINDS.includes(live.kind)) {
    return (
      <Notice tone="warning" title={`${slug} cannot be edited here`}>
        The console has no form for its kind, {live.kind}. Deploy it through the API.
      </Notice>
    );
  }
  if (binary_files) {
    return (
      <Notice tone="warning" title={`${slug} cannot be edited here`}>
        It has files that are not text, which a deploy from here would lose:{' '}
        {binary_files.slice(0, MOST_NAMED).join(', ')}
        {binary_files.length > MOST_NAMED && ' and more'}. Run <Code>berth deploy</Code> in its folder.
      </Notice>
    );
  }
  const config = pretty({ entry, args, ...namingDocument(settings, files), vars });
  return <ServerWorkspace start={{ slug, files: { ...files, [CONFIG]: config } }} opened={live} />;
}

function LiveServer({ slug }: { slug: string }) {
  const { api } = useProject();
  const query = useLoadOnce(async () => {
    const server = await api.send('GET /v1/projects/:pid/servers/:slug', { slug });
    const { version } = server;
    const source = await api.send('GET /v1/projects/:pid/servers/:slug/versions/:version/source', {
      slug,
      version,
    });
    return { ...server, ...source };
  });
  return (
    <Loaded what="the server" query={query}>
      {(live) => <Editor live={live} />}
    </Loaded>
  );
}

function FolderSummary({ folder: { name, files, skipped } }: { folder: Folder }) {
  const named = [...skipped].slice(0, MOST_NAMED).map(([path, reason]) => `${path} (${reason})`);
  const more = skipped.size > MOST_NAMED ? ` and ${skipped.size - MOST_NAMED} more` : '';
  return (
    <Text size="sm" role="status" style={{ overflowWrap: 'anywhere' }}>
      Read {countOf(Object.keys(files).length, 'file')} from <b>{name}</b>
      {Object.hasOwn(files, CONFIG) && `, with the settings in ${CONFIG}`}.{' '}
      <Text span inherit c="dimmed">
        {named.length > 0 && `Skipped ${named.join(', ')}${more}.`}
      </Text>
    </Text>
  );
}

/** Opening a folder is a navigation, so that unsaved edits are asked about as for any other. */
function useFolder() {
  const { search, state } = useLocation();
  const navigate = useNavigate();
  const [folders] = useState(() => new Map<unknown, Folder>());
  function open(folder: Folder) {
    const name = Date.now();
    folders.set(name, folder);
    void navigate({ search }, { replace: true, state: name });
  }
  return [folders.get(state), open] as const;
}

function Sources({ folder }: { folder: Folder | undefined }) {
  const [params] = useSearchParams();
  const from = params.get('from');
  const starter = SERVER_STARTERS.find(({ id }) => id === params.get('starter')) ?? SERVER_STARTERS[0];
  return (
    <>
      {!from && <StarterPicker starters={SERVER_STARTERS} current={folder ? undefined : starter} />}
      {folder ? (
        <>
          <FolderSummary folder={folder} />
          <ServerWorkspace
            start={{
              slug: from ?? textOf(configIn(folder.files).slug) ?? slugFrom(folder.name),
              files: { ...folder.files, [CONFIG]: folder.files[CONFIG] ?? configFor(folder.files) },
            }}
          />
        </>
      ) : from ? (
        <LiveServer slug={from} />
      ) : (
        <ServerWorkspace start={starter} />
      )}
    </>
  );
}

export default function DeployPage() {
  const { paths } = useProject();
  const { key } = useLocation();
  const [params, setParams] = useSearchParams();
  const from = params.get('from');
  const [folder, openFolder] = useFolder();
  const { data: servers } = useServers();
  const isPackage = servers?.some(({ slug, kind }) => slug === from && kind === 'package');
  const wanted = from ? isPackage && 'package' : params.get('source');
  const source = SOURCES.find(({ value }) => value === wanted)?.value ?? 'code';
  return (
    <Page
      title="Deploy a server"
      description={
        DESCRIPTIONS[source] ??
        (from ? (
          'Change the files of the live version, and deploy them as the next.'
        ) : (
          <>
            Code may import @berth/mcp, zod, the MCP SDKs and node:*. For other packages, use{' '}
            <Code>berth deploy</Code>.
          </>
        ))
      }
      actions={<ButtonLink to={paths.deployFunction}>Deploy a function instead</ButtonLink>}
    >
      {!from && (
        <Group>
          <Segments
            label="Source"
            data={SOURCES}
            value={source}
            onChange={(chosen) => setParams(chosen === 'code' ? {} : { source: chosen }, { replace: true })}
          />
        </Group>
      )}
      {source === 'code' && <FolderDrop onFolder={openFolder} />}
      {(from || source === 'code') && <Sources key={key} folder={folder} />}
      {!from && source === 'package' && <PackageForm key={key} />}
      {source === 'import' && <ImportForm key={key} />}
      {source === 'registry' && <RegistrySearch />}
    </Page>
  );
}
