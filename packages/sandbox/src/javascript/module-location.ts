import { posix } from 'node:path';
import { APP_DIR } from '@berth/contracts';

export const HERE = '__berthModule';
const ASKS_WHERE = /\bimport\s*\.\s*meta\b|\b__(?:dir|file)name\b|\brequire\s*\.\s*main\b/;

/** For esbuild's `define`. It looks the name up in each file's own scope, where `locate` declares it. */
export const LOCATION_DEFINES = {
  'import.meta': HERE,
  __dirname: `${HERE}.dirname`,
  __filename: `${HERE}.filename`,
  'require.main': `${HERE}.mainModule`,
};

export const asksWhereItIs = (source: string) => ASKS_WHERE.test(source);

/**
 * Tells a module where it would be if it were not bundled, so that it finds the files beside it and
 * knows whether it is the program's entry. No line moves.
 */
export function locate(source: string, path: string, isEntry: boolean, folder = APP_DIR): string {
  if (!asksWhereItIs(source)) return source;
  const filename = posix.join(folder, path);
  const url = `file://${filename.toWellFormed().split('/').map(encodeURIComponent).join('/')}`;
  const known = JSON.stringify({ url, filename, dirname: posix.dirname(filename), main: isEntry });
  const isMainModule = isEntry && /\brequire\s*\.\s*main\b/.test(source);
  const value = isMainModule ? `{...${known},mainModule:typeof module==='object'&&module}` : known;
  return `var ${HERE}=${value};${source.replace(/^#!/, '//')}`;
}
