import { dirname } from 'node:path';
import { makeDurableDirectory, syncPath } from '@berth/db/durable-files';
import writeFileAtomic from 'write-file-atomic';

/** For keys and tokens: readable by this user only, never left half written, and on the disk when this resolves. */
export async function writePrivateFile(path: string, text: string): Promise<void> {
  await makeDurableDirectory(dirname(path));
  await writeFileAtomic(path, text, { mode: 0o600 });
  await syncPath(dirname(path));
}
