import { posix } from 'node:path';
import { BerthError, describeDiagnostic, type Diagnostic, PREBUNDLED } from '@berth/contracts';
import type { BuildFailure, BuildOptions, Loader, Message } from 'esbuild';
import { LOCATION_DEFINES } from './module-location.ts';

export { PREBUNDLED };

/**
 * Packages are resolved as for Node, and not for workerd: their builds for it assume Cloudflare's
 * services, where the guest supplies Node's.
 */
export const COMMON_OPTIONS = {
  write: false,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'es2022',
  define: LOCATION_DEFINES,
  // Tools are named after their classes.
  keepNames: true,
  sourcemap: 'external',
  legalComments: 'none',
  logLevel: 'silent',
} satisfies BuildOptions;

const MAX_DIAGNOSTICS = 20;

const CODE_LOADERS: Record<string, Loader> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.jsx': 'jsx',
};

/** Undefined for a file that is data. A program in a package's `bin` often has no extension. */
export const codeLoader = (path: string, isEntry: boolean) =>
  CODE_LOADERS[posix.extname(path).toLowerCase()] ?? (isEntry ? 'js' : undefined);

export const dataLoader = (path: string): Loader => (/\.json$/i.test(path) ? 'json' : 'text');

export type Diagnose = (message: Message) => Diagnostic;

/** Warnings about someone else's package are of no use to whoever deploys. */
export const describeWarnings = (warnings: Message[], diagnose: Diagnose) =>
  warnings
    .map(diagnose)
    .filter(({ file }) => file && file !== PREBUNDLED && !file.includes('node_modules/'))
    .slice(0, MAX_DIAGNOSTICS)
    .map(describeDiagnostic);

/** Undefined if esbuild itself failed, and not the code. */
export function asBuildError(thrown: unknown, diagnose: Diagnose): BerthError | undefined {
  const errors = (thrown as Partial<BuildFailure>).errors?.slice(0, MAX_DIAGNOSTICS).map(diagnose);
  return errors && new BerthError('build_failed', errors.map(describeDiagnostic).join('\n'), { errors });
}
