import which from 'which';
import { nodeLayout } from './node.ts';
import { findPython, uvLayout } from './python.ts';

export interface AvailableToolchains {
  hasNpm: boolean;
  hasUv: boolean;
  python: string | undefined;
  /** With it, Berth gets uv and Python when they are first needed. */
  hasMicromamba: boolean;
}

/** Passed as `progress`, which is called before any download, so throwing prevents the download. */
function refuseDownload(): never {
  throw new Error('It is not on this machine.');
}

/** What an install would find, without downloading anything. */
export async function availableToolchains(): Promise<AvailableToolchains> {
  const [uv, python, micromamba] = await Promise.all([
    uvLayout(refuseDownload).catch(() => undefined),
    findPython(undefined, refuseDownload).catch(() => undefined),
    which('micromamba', { nothrow: true }),
  ]);
  return {
    hasNpm: nodeLayout().hasNpm,
    hasUv: uv !== undefined,
    python: python?.release,
    hasMicromamba: micromamba !== null,
  };
}
