import { posix } from 'node:path';
import { readFolder, type ReadEntry } from '../folders/read-folder.ts';
import { tarOf } from '../folders/tar.ts';
import { APP, HOME } from './program.ts';
import { VOLUME_FOLDERS } from './server-jail.ts';

/** A link to a path that the server saw, such as /app/notes, must lead to that file wherever it is unpacked. */
async function* withRelativeLinks(entries: AsyncIterable<ReadEntry>): AsyncGenerator<ReadEntry> {
  for await (const read of entries) {
    const { entry } = read;
    if (entry.kind === 'symlink' && [APP, HOME].some((top) => entry.target.startsWith(`${top}/`)))
      yield { entry: { ...entry, target: posix.join('../'.repeat(entry.depth - 1), entry.target.slice(1)) } };
    else yield read;
  }
}

export const volumeArchive = (folder: string): AsyncGenerator<Buffer> =>
  tarOf(withRelativeLinks(readFolder(folder, [VOLUME_FOLDERS.work])));
