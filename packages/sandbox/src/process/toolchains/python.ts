/** Finds uv and a Python on the machine, or gets them from conda-forge into the user's cache, as the launcher gets Node. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BerthError } from '@berth/contracts';
import which from 'which';
import { type Layout, link, readOnly } from '../layout.ts';

const run = promisify(execFile);

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'berth');
/** The oldest Python 3 that the MCP SDK supports, and the release to download if the machine has none. */
const [LEAST_MINOR, USUAL_RELEASE] = [10, '3.13'];
const PREFIX = '/opt/python';
const SHARED_LIBRARY = '/opt/python-library';
export const UV = '/opt/uv/uv';

const DESCRIBE = 'import sys; print("%d.%d" % sys.version_info[:2]); print(sys.base_prefix)';

export interface Python extends Layout {
  /** Such as `3.12`. */
  release: string;
  /** As a jail sees it. */
  program: string;
}

type Progress = (line: string) => void;

const installing = new Map<string, Promise<string>>();

/** A link to the folder is made last, so an install that was cut short is never used. */
async function install(name: string, spec: string, progress: Progress): Promise<string> {
  progress(`Getting ${name} from conda-forge`);
  await mkdir(CACHE, { recursive: true });
  const folder = await mkdtemp(join(CACHE, `${name}-`));
  const channel = ['--override-channels', '--channel', 'conda-forge', '--root-prefix', join(CACHE, 'mamba')];
  try {
    await run('micromamba', [
      'create',
      '--yes',
      '--quiet',
      ...channel,
      '--prefix',
      join(folder, 'env'),
      spec,
    ]);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    const failed =
      (error as NodeJS.ErrnoException).code === 'ENOENT' ? '' : ', and micromamba could not get it';
    throw new BerthError(
      'runtime_unavailable',
      `This needs ${name}, which the worker lacks${failed}. The operator can put it on Berth's PATH, or put micromamba there for Berth to get it with.`,
    );
  }
  await symlink(join(folder, 'env/bin'), join(CACHE, name)).catch(() => rm(folder, { recursive: true }));
  return join(CACHE, name, name);
}

function fromCache(name: string, spec: string, progress: Progress): Promise<string> {
  const program = join(CACHE, name, name);
  if (existsSync(program)) return Promise.resolve(program);
  const work = installing.get(name) ?? install(name, spec, progress).finally(() => installing.delete(name));
  installing.set(name, work);
  return work;
}

export async function uvLayout(progress: Progress): Promise<Layout> {
  const uv = (await which('uv', { nothrow: true })) ?? (await fromCache('uv', 'uv', progress));
  return { mounts: [readOnly(await realpath(uv), UV)] };
}

/** Python is always mounted at the same path in a jail, so that an install from one worker runs on another. */
async function describe(program: string): Promise<Python | undefined> {
  const output = await run(program, ['-I', '-c', DESCRIBE]).catch(() => undefined);
  const [release = '', prefix = ''] = output?.stdout.split('\n') ?? [];
  const name = `python${release}`;
  if (!output || !existsSync(join(prefix, 'bin', name))) return undefined;
  const python = { release, program: `${PREFIX}/bin/${name}`, path: [`${PREFIX}/bin`] };
  if (prefix === '/usr') return { ...python, mounts: [link(PREFIX, prefix)] };

  const has = (path: string) => existsSync(join(prefix, path));
  const shown = [`bin/${name}`, 'lib', 'include'].filter(has);
  // The operator's own packages are hidden from tenants.
  const hidden = [`lib/${name}/site-packages`, 'lib/node_modules'].filter(has);
  const library = `lib${name}.so.1.0`;
  return {
    ...python,
    mounts: [
      ...shown.map((path) => readOnly(join(prefix, path), `${PREFIX}/${path}`)),
      ...hidden.map((path) => ({ type: 'empty' as const, path: `${PREFIX}/${path}` })),
      // A Python that was built from source looks for this library at its original path.
      link(`${SHARED_LIBRARY}/${library}`, `${PREFIX}/lib/${library}`),
    ],
    env: { LD_LIBRARY_PATH: SHARED_LIBRARY },
  };
}

async function find(release: string | undefined, progress: Progress): Promise<Python> {
  const fits = (found: string) => (release ? found === release : Number(found.split('.')[1]) >= LEAST_MINOR);
  for (const name of ['python3', ...(release ? [`python${release}`] : [])])
    for (const program of (await which(name, { all: true, nothrow: true })) ?? []) {
      const python = await describe(program);
      if (python && fits(python.release)) return python;
    }
  const wanted = release ?? USUAL_RELEASE;
  const python = await describe(await fromCache(`python${wanted}`, `python=${wanted}`, progress));
  if (python) return python;
  throw new BerthError('runtime_unavailable', `The worker's cached Python ${wanted} does not run.`);
}

const found = new Map<string | undefined, Promise<Python>>();

/** Without `release`, the first on the PATH that is new enough. */
export function findPython(release?: string, progress: Progress = () => {}): Promise<Python> {
  let python = found.get(release);
  if (!python) {
    found.set(release, (python = find(release, progress)));
    python.catch(() => found.delete(release));
  }
  return python;
}
