import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { OwnVolume, Volume } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { openApi } from '../account/accessible-projects.ts';
import { CliError, messageOf } from '../errors.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { confirmLoss } from '../terminal/confirm.ts';
import { localTime, printList, report, sizeOf } from '../terminal/output.ts';

interface Options extends ClientOptions, YesOption {
  download?: string;
  output?: string;
  reset?: string;
}

/** A server's volumes, or a person's own. */
interface Source {
  list(): Promise<void>;
  download(id: string): Promise<Response>;
  reset(id: string): Promise<unknown>;
}

const COLUMNS = {
  SIZE: ({ bytes }: Volume) => sizeOf(bytes),
  'LAST USED': ({ in_use, last_used_at }: Volume) => (in_use ? 'in use' : localTime(last_used_at)),
};

async function ofServer(slug: string, options: Options): Promise<Source> {
  const api = await openProject(options);
  return {
    async list() {
      const found = await api.list('GET /v1/projects/:pid/servers/:slug/volumes', { slug });
      const empty = `${slug} has no volumes. Only a server that runs as a process has them, from each caller's first call.`;
      printList(options, found, empty, {
        ID: ({ id }) => id,
        OWNER: ({ owner_name }) => owner_name,
        KIND: ({ owner_kind }) => owner_kind,
        ...COLUMNS,
      });
    },
    download: (id) => api.raw('GET /v1/projects/:pid/servers/:slug/volumes/:id/archive', { slug, id }),
    reset: (id) => api.send('DELETE /v1/projects/:pid/servers/:slug/volumes/:id', { slug, id }),
  };
}

function own(options: Options): Source {
  const api = openApi();
  return {
    async list() {
      printList<OwnVolume>(options, await api.list('GET /v1/me/volumes'), 'No server keeps files for you.', {
        ID: ({ id }) => id,
        SERVER: ({ tenant, project, server }) => `${tenant}/${project}/${server}`,
        ...COLUMNS,
      });
    },
    download: (id) => api.raw('GET /v1/me/volumes/:id/archive', { id }),
    reset: (id) => api.send('DELETE /v1/me/volumes/:id', { id }),
  };
}

function brokeOff(error: unknown): never {
  throw new CliError(`The download broke off: ${messageOf(error)}. Try again.`, 'unreachable');
}

async function download(source: Source, id: string, options: Options): Promise<void> {
  const { output: file = `${id}.tar.gz`, json } = options;
  if (file === '-') {
    if (json) throw new CliError('--json cannot go with --output -.');
    return await pipeline((await source.download(id)).body ?? [], process.stdout, { end: false }).catch(
      brokeOff,
    );
  }
  await using handle = await open(file, 'wx', 0o600).catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === 'EEXIST' ? `${file} exists` : `${file} cannot be written (${code})`;
    throw new CliError(`${cause}. Give another name with --output.`);
  });
  try {
    const { body } = await source.download(id);
    const stream = handle.createWriteStream();
    await pipeline(body ?? [], stream).catch(brokeOff);
    report(
      options,
      { id, file, bytes: stream.bytesWritten },
      `Wrote ${file} (${sizeOf(stream.bytesWritten)}).`,
    );
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  }
}

export async function volumes(slug: string | undefined, options: Options): Promise<void> {
  if (options.output !== undefined && options.download === undefined)
    throw new CliError('--output goes with --download <id>.');
  const source = slug === undefined ? own(options) : await ofServer(slug, options);
  if (options.download !== undefined) return await download(source, options.download, options);
  const id = options.reset;
  if (id === undefined) return await source.list();
  await confirmLoss(
    slug ?? 'reset',
    `This deletes the files of volume ${id} for good, and stops its process.`,
    options,
  );
  await source.reset(id);
  report(options, { id, reset: true }, `Reset volume ${id}. Its caller's next call starts with no files.`);
}
