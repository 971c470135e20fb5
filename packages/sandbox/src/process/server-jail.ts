import { mkdir, readdir, readlink, unlink } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { BerthError, type Limits } from '@berth/contracts';
import type { Environment } from '../environment.ts';
import type { Volume } from '../runtime.ts';
import { combine, IDENTITY, SYSTEM_AUTHORITIES, type Layout, link, text, trustLayout } from './layout.ts';
import { APP, HOME, type ProcessProgram, withVariables } from './program.ts';
import { RootedFiles } from './rooted-files.ts';
import type { JailLimits, JailSpec } from './supervisor/messages.ts';
import { findPython } from './toolchains/python.ts';

const MB = 1024 * 1024;

/** A volume's folders. Backups hold these names, so they cannot change. */
export const VOLUME_FOLDERS = {
  home: 'data',
  /** What the server has written among its installed files, or anywhere in its image. */
  app: 'app',
  image: 'image',
  /** The work folder of overlayfs. It is temporary. */
  work: 'work',
} as const;

const CERTIFI = 'site-packages/certifi/cacert.pem';

export const jailLimits = (limits: Limits, diskBytes: number): JailLimits => ({
  memoryBytes: limits.process_memory_mb * MB,
  threads: limits.process_threads,
  diskBytes,
  diskReserveBytes: limits.disk_reserve_mb * MB,
});

export interface JailContext {
  filesDir: string;
  limits: Limits;
  /** The host's system programs and Node. */
  host: Layout[];
}

/** Removes links from the home to installed files that no longer exist, because they would block those names. */
async function removeDeadLinks(home: string, layers: RootedFiles[]): Promise<void> {
  const links = (await readdir(home, { withFileTypes: true })).filter((entry) => entry.isSymbolicLink());
  for (const { name } of links) {
    if ((await readlink(join(home, name)).catch(() => '')) !== `${APP}/${name}`) continue;
    const found = await Promise.all(layers.map((layer) => layer.has(name)));
    if (!found.includes(true)) await unlink(join(home, name));
  }
}

export async function serverJail(
  { filesDir, limits, host }: JailContext,
  program: ProcessProgram,
  { variables, files, egress }: Environment,
  volume: Volume,
  authority: string | undefined,
): Promise<Omit<JailSpec, 'loopback'>> {
  const installed = new RootedFiles(join(filesDir, program.install));
  if (!(await installed.has('/')))
    throw new BerthError(
      'startup_failed',
      "The server failed to start: its installed files are not in this worker's folder of files. Every worker must have the same folder at BERTH_FILES_DIR.",
    );
  const { isImage } = program;
  const [home, changes, work] = (['home', isImage ? 'image' : 'app', 'work'] as const).map((part) =>
    join(volume.folder, VOLUME_FOLDERS[part]),
  ) as [string, string, string];
  await mkdir(volume.folder, { recursive: true, mode: 0o700 });
  await Promise.all([home, changes, work].map((folder) => mkdir(folder, { recursive: true })));
  if (!isImage) await removeDeadLinks(home, [installed, new RootedFiles(changes)]);

  const base = isImage ? '/' : APP;
  const ownFolders = await installed.foldersAt(program.ownFolders.map((folder) => relative(base, folder)));

  // An image's own list may hold its company's authorities.
  const imageAuthorities = isImage
    ? await Promise.all(SYSTEM_AUTHORITIES.map((path) => installed.text(path)))
    : [];
  const trusted = [imageAuthorities.find(Boolean), egress.ca, authority].filter(
    (pem) => typeof pem === 'string',
  );
  const copies = program.python && (await installed.isFile(CERTIFI)) ? [`${APP}/${CERTIFI}`] : [];
  const parts: Layout[] = [
    ...(isImage ? [] : host),
    ...(program.python ? [await findPython(program.python)] : []),
    {
      mounts: [
        { type: 'overlay', source: installed.root, changes, work, ownFolders, path: base },
        { type: 'writable', source: home, path: HOME },
        ...(program.besideHome ?? []).map((name) => ({
          ...link(`${HOME}/${name}`, `${APP}/${name}`),
          ifAbsent: true,
        })),
      ],
      path: [`${APP}/node_modules/.bin`, ...(program.python ? [`${APP}/.venv/bin`] : [])],
      env: program.env,
    },
    IDENTITY,
    trustLayout(trusted, copies),
    {
      mounts: Object.entries(files).map(([path, content]) => text(`${HOME}/${path}`, content)),
      env: variables,
    },
  ];
  return {
    ...combine(...parts),
    command: [...program.command, ...withVariables(program.args, variables)],
    cwd: program.cwd,
    measured: volume.folder,
    limits: jailLimits(limits, volume.limit.bytes),
  };
}
