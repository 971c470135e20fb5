import { BerthError, describeDiagnostic, type Diagnostic, PREBUNDLED } from '@berth/contracts';
import type { BuildFailure, BuildOptions, Message } from 'esbuild';
import { LOCATION_DEFINES } from '../../javascript/module-location.ts';

export { PREBUNDLED };

/** Packages are resolved for Node, whose APIs the guest supplies. Their workerd builds assume Cloudflare's services. */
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
