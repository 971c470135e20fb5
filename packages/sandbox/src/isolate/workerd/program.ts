import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';

export const WORKERD = (createRequire(import.meta.url)('workerd') as { default: string }).default;

/** Runs workerd without confinement, so never pass it a tenant's code. Resolves to its output. */
export const runWorkerd = async (...args: string[]) =>
  (await promisify(execFile)(WORKERD, args, { encoding: 'buffer', maxBuffer: Infinity })).stdout;

/** Rejects if this host cannot run it. */
export const workerdVersion = async () =>
  (await runWorkerd('--version')).toString().trim().replaceAll('\n', ', ');
