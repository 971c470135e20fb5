import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { objectOf } from '../../api/json.ts';
import { useServers } from '../../parts/servers/use-servers.ts';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';
import { ServerOutcome } from './server-outcome.tsx';
import type { Files } from './starters.ts';
import { configIn, uploadOf } from './upload.ts';
import { Workspace } from './workspace.tsx';

/** A deploy states everything, which surprises someone who set a var only last time. */
function Replacing({ slug, files }: { slug: string; files: Files }) {
  const { api } = useSession();
  const { id } = useProject();
  const { data: live } = useQuery({
    queryKey: ['projects', id, 'servers', slug],
    queryFn: () => api.send('GET /v1/projects/:pid/servers/:slug', { pid: id, slug }),
  });
  const { vars, auth = 'token' } = configIn(files);
  const lost = live?.var_names.filter((name) => !Object.hasOwn(objectOf(vars), name)) ?? [];
  return (
    <>
      Replaces the live version of {slug}. You can roll back.{' '}
      <Text span inherit c="var(--amber)" fw={550}>
        {lost.length > 0 && `It loses ${lost.join(', ')} unless you add them to "vars" in berth.json. `}
        {live && live.auth !== auth && (auth === 'none' ? 'It becomes public.' : 'It stops being public.')}
      </Text>
    </>
  );
}

export function ServerWorkspace({ start }: { start: { slug: string; files: Files } }) {
  const { api } = useSession();
  const { id } = useProject();
  const { data: servers = [] } = useServers();
  return (
    <Workspace
      start={start}
      noteFor={(slug, files) =>
        servers.some((server) => server.slug === slug) ? (
          <Replacing slug={slug} files={files} />
        ) : (
          `A new ${configIn(files).auth === 'none' ? 'public ' : ''}server. The name ends its URL.`
        )
      }
      deploy={(slug, files) =>
        api.send('POST /v1/projects/:pid/servers', { pid: id, body: uploadOf(slug, files), timeout: false })
      }
      check={(slug, files) =>
        api.send('POST /v1/projects/:pid/servers', {
          pid: id,
          body: { ...uploadOf(slug, files), dry_run: true },
          timeout: false,
        })
      }
      outcome={(server) => <ServerOutcome server={server} />}
    />
  );
}
