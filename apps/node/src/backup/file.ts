/** A backup is gzipped lines of JSON: a header, records, and the hash of all those. */
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline as pipe } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { SetupError } from '@berth/contracts';
import { syncPath } from '@berth/db/durable-files';
import { BackupRecord, FORMAT, Header, Signature, Trailer } from './format.ts';

/** The file appears only once it is whole and on the disk. */
export async function writeBackup(
  file: string,
  header: Header,
  records: AsyncIterable<BackupRecord>,
): Promise<void> {
  async function* lines() {
    const hash = createHash('sha256');
    const hashed = (value: object) => {
      const line = `${JSON.stringify(value)}\n`;
      hash.update(line);
      return line;
    };
    yield hashed(header);
    for await (const record of records) yield hashed(record);
    yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
  }
  const unfinished = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const handle = await open(unfinished, 'wx', 0o600);
  try {
    await pipeline(lines, createGzip({ level: 3 }), handle.createWriteStream({ flush: true }));
    await rename(unfinished, file);
    await syncPath(dirname(file));
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** Not `readline`, which reads a thousand lines ahead however long they are. */
async function* linesOf(file: string): AsyncGenerator<string> {
  // A failure of either stream ends the loop below.
  const text = pipe(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let unfinished = '';
  for await (const chunk of text as AsyncIterable<string>) {
    const [first = '', ...more] = chunk.split('\n');
    unfinished += first;
    for (const next of more) {
      yield unfinished;
      unfinished = next;
    }
  }
}

function headerOf(value: unknown, file: string): Header {
  if (Signature.parse(value).berth_backup > FORMAT)
    throw new SetupError(`${file} was made by a newer release of Berth. Upgrade, and restore it then.`);
  return Header.parse(value);
}

/** Throws, at the latest after the last record, unless the file is whole. */
export async function* readBackup(file: string): AsyncGenerator<Header | BackupRecord> {
  const hash = createHash('sha256');
  let state: 'header' | 'records' | 'whole' | 'damaged' = 'header';
  try {
    for await (const line of linesOf(file)) {
      const value: unknown = JSON.parse(line);
      const trailer = Trailer.safeParse(value).data;
      if (state === 'header') {
        yield headerOf(value, file);
        state = 'records';
      } else if (state !== 'records') state = 'damaged';
      else if (trailer) state = trailer.sha256 === hash.copy().digest('hex') ? 'whole' : 'damaged';
      else yield BackupRecord.parse(value);
      hash.update(`${line}\n`);
    }
  } catch (error) {
    if (error instanceof SetupError || (error instanceof Error && 'syscall' in error)) throw error;
    // Not rethrown, because parsers' messages quote the file's contents.
    state = 'damaged';
  }
  if (state !== 'whole')
    throw new SetupError(
      `${file} is cut short, damaged, or not a backup of Berth. Copy it again, or use another.`,
    );
}

export async function verifyBackup(file: string): Promise<Header> {
  let header: Header | undefined;
  for await (const item of readBackup(file)) if ('berth_backup' in item) header = item;
  return header as Header;
}
