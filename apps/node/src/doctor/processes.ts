/** These are only warnings: a gateway runs no process, and isolates work without any of it. */
import type { Settings } from '@berth/contracts';
import { detectIsolation, availableToolchains, tryProcess } from '@berth/sandbox';
import { messageOf } from '../errors.ts';
import { BUBBLEWRAP_REMEDY } from '../platform/sandbox-policy.ts';
import { type Finding, type Findings, ok, warning } from './finding.ts';
import { nearestFolder } from './host.ts';

const KERNEL_REMEDY =
  'Use Linux 5.14 or later, on x64 or arm64. In a container, set the options in docs/deploying.md.';
const FOLDER_REMEDY = 'Set BERTH_FILES_DIR to a folder that this user can write to, or change its owner.';
/** The part of a deploy's error that refers to `berth doctor`. */
const DOCTOR_HINT = / They need .*$/s;

async function checkJail({ sandbox, filesDir, limits }: Settings): Promise<Finding> {
  const cannot = (cause: string, remedy: string) => warning('processes', cause, remedy);
  if (sandbox === 'off') return cannot('None can run, because BERTH_SANDBOX is off.', 'Unset BERTH_SANDBOX.');
  const { bubblewrap, shortfall } = await detectIsolation('auto');
  if (!bubblewrap) return cannot(`None can run, because ${shortfall}.`, BUBBLEWRAP_REMEDY);
  try {
    await tryProcess(bubblewrap, nearestFolder(filesDir), limits);
    return ok('processes', 'A trial program ran in its sandbox.');
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const cause = messageOf(error).replace(DOCTOR_HINT, '');
    if (code === 'runtime_unavailable') return cannot(cause, KERNEL_REMEDY);
    return cannot(cause, syscall ? FOLDER_REMEDY : KERNEL_REMEDY);
  }
}

export async function* checkProcesses(settings: Settings): Findings {
  yield await checkJail(settings);
  const { hasNpm, hasUv, python, hasMicromamba } = await availableToolchains();
  yield hasNpm
    ? ok('npm', 'It is at hand.')
    : warning('npm', 'It is missing, so no npm package can be installed.', "Put npm on Berth's PATH.");

  const missing = [...(hasUv ? [] : ['uv']), ...(python ? [] : ['Python 3.10 or later'])].join(' and ');
  if (!missing) yield ok('python', `uv and Python ${python} are at hand.`);
  else if (hasMicromamba) yield ok('python', `The first Python deploy gets ${missing} with micromamba.`);
  else
    yield warning(
      'python',
      `Python servers need ${missing}.`,
      `Put ${missing} on Berth's PATH, or put micromamba there for Berth to get what is missing.`,
    );
}
