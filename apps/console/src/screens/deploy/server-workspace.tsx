import type { ServerDetail, VersionSource } from '@berth/contracts';
import { Text } from '@mantine/core';
import { objectOf } from '../../api/json.ts';
import { useServer, useServers } from '../../parts/servers/use-server.ts';
import { DeployProgress } from './deploy-progress.tsx';
import { ServerOutcome } from './server-outcome.tsx';
import type { Files } from './starters.ts';
import { CONFIG, configIn, removedSettings, uploadOf } from './upload.ts';
import { useServerDeploy } from './use-deploy.ts';
import { Workspace } from './workspace.tsx';

/** A deploy states everything, which surprises someone who set a var only last time. */
function Replacing({ slug, files }: { slug: string; files: Files }) {
  const { data: live } = useServer(slug);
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

interface Props {
  start: { slug: string; files: Files };
  /** The live version, if that is what is edited. */
  opened?: ServerDetail & VersionSource;
}

export function ServerWorkspace({ start, opened }: Props) {
  const { deploy, progress, remember } = useServerDeploy(opened);
  function send(slug: string, files: Files, dry_run: boolean) {
    const upload = uploadOf(slug, files);
    // The editor shows settings under this name, so a file of the server's own that has it is kept unseen.
    if (upload.files && opened?.files[CONFIG] !== undefined) upload.files[CONFIG] = opened.files[CONFIG];
    return deploy({
      ...upload,
      ...(slug === opened?.slug && removedSettings(opened.settings, upload)),
      dry_run,
    });
  }
  const { data: servers = [] } = useServers();
  return (
    <>
      {progress.length > 0 && <DeployProgress lines={progress} />}
      <Workspace
        start={start}
        noteFor={(slug, files) =>
          servers.some((server) => server.slug === slug) ? (
            <Replacing slug={slug} files={files} />
          ) : (
            `A new ${configIn(files).auth === 'none' ? 'public ' : ''}server. The name ends its URL.`
          )
        }
        deploy={(slug, files) => send(slug, files, false)}
        check={(slug, files) => send(slug, files, true)}
        outcome={(server) => <ServerOutcome server={server} onRolledBack={remember} />}
      />
    </>
  );
}
