import { posix } from 'node:path';
import type { Loader } from 'esbuild';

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
