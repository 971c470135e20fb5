/** Finds a kit project's servers in its source, without running it. */
import type { ExposedServer } from '@berth/contracts';
import { servedCode } from '@berth/sandbox/local';

type Files = Record<string, string>;

const WEB = /^[^/*\n]*\bMcp\s*\.web\(\s*(?:['"`][^'"`$]*?([^'"`/$]+)\/*['"`]\s*,\s*([\w$]*))?/gm;
const DEFAULT_EXPORT = /\bexport\s+default\s+(?:class\s+|new\s+)?([\w$]+)/;

const webCalls = (files: Files) => servedCode(files).flatMap((text) => [...text.matchAll(WEB)]);

export const registersServers = (files: Files) => webCalls(files).length > 0;

/** Undefined if a path is computed, so that only running the code would tell. */
export function writtenServers(files: Files, entry = ''): ExposedServer[] | undefined {
  const web = webCalls(files).map(([, key = null, name = '']): ExposedServer => ({ via: 'web', key, name }));
  if (web.some(({ key }) => key === null)) return undefined;
  const name = DEFAULT_EXPORT.exec(files[entry] ?? '')?.[1];
  return name ? [{ via: 'default', key: null, name }, ...web] : web;
}
