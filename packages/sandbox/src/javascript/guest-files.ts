import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);
const read = new Map<string, Promise<string>>();

/** A file that @berth/guest built. Each is read once, so an upgrade on disk cannot mix with a running worker. */
export function readGuestFile(name: string): Promise<string> {
  const text = read.get(name) ?? readFile(resolve(`@berth/guest/dist/${name}`), 'utf8');
  read.set(name, text);
  return text;
}
