import { constants, existsSync } from 'node:fs';
import { access, stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Settings } from '@berth/contracts';
import { reserveOn } from '@berth/db';
import { detectIsolation, workerdVersion } from '@berth/sandbox';
import { messageOf } from '../errors.ts';
import { masterKeyFile } from '../platform/key-file.ts';
import { adminTokenFile } from '../platform/keys.ts';
import { BUBBLEWRAP_REMEDY, needForBubblewrap } from '../platform/sandbox-policy.ts';
import { failure, type Finding, type Findings, ok, warning } from './finding.ts';

const GB = 1024 ** 3;

/** `path`, or else the folder in which it would be made. */
export const nearestFolder = (path: string): string =>
  existsSync(path) ? path : nearestFolder(dirname(path));

export function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const detail = `Node ${process.versions.node}`;
  return major > 24 || (major === 24 && minor >= 9)
    ? ok('node', detail)
    : failure('node', detail, 'Install Node 24.9 or later.');
}

export async function* checkDataDirectory({ dataDir, limits }: Settings): Findings {
  const nearest = nearestFolder(dataDir);
  const isWritable = await access(nearest, constants.W_OK | constants.X_OK).then(
    () => true,
    () => false,
  );
  if (!isWritable || !(await stat(nearest)).isDirectory())
    yield failure(
      'data directory',
      `${nearest} is no directory that this user can write to.`,
      'Change its owner, or set BERTH_DATA_DIR.',
    );
  else
    yield ok('data directory', nearest === dataDir ? dataDir : `${dataDir} will be made at the first start.`);

  for (const file of [masterKeyFile(dataDir), adminTokenFile(dataDir)].filter((path) => existsSync(path))) {
    if ((await stat(file)).mode & 0o077)
      yield warning('data directory', `Other users may read ${file}.`, `Run: chmod 600 ${file}`);
  }

  const { bavail, bsize } = await statfs(nearest);
  const free = bavail * bsize;
  const detail = `${(free / GB).toFixed(1)} GB free`;
  const reserve = reserveOn(nearest, limits.disk_reserve_mb);
  const remedy = 'Free some space, or move BERTH_DATA_DIR.';
  if (free < reserve) yield failure('disk', `${detail}, which is less than disk_reserve_mb.`, remedy);
  else yield free < reserve + GB ? warning('disk', detail, remedy) : ok('disk', detail);
}

export async function* checkSandbox(settings: Settings): Findings {
  yield await workerdVersion().then(
    (version) => ok('workerd', version),
    (error: unknown) =>
      failure(
        'workerd',
        messageOf(error),
        'Install Berth again on this machine, with optional dependencies. On Linux, workerd needs glibc.',
      ),
  );
  const { shortfall } = await detectIsolation('auto');
  const need = needForBubblewrap(settings);
  if (shortfall && need) yield failure('bubblewrap', `${need}, but ${shortfall}.`, BUBBLEWRAP_REMEDY);
  else if (shortfall) yield warning('bubblewrap', `${shortfall}.`, BUBBLEWRAP_REMEDY);
  else if (settings.sandbox === 'off')
    yield warning('bubblewrap', 'It works, but BERTH_SANDBOX is off.', 'Unset BERTH_SANDBOX.');
  else yield ok('bubblewrap', 'It confines sandboxes.');
}
