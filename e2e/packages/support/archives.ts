import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

export type Entry = string | Buffer | { link: string } | { hardLink: string };

export const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** A .tar.gz with these paths exactly as they are given, however odd. Every file may be run. */
export function archiveOf(entries: [path: string, entry: Entry][]): Buffer {
  const blocks = entries.flatMap(([path, entry]) => {
    const body = typeof entry === 'string' || Buffer.isBuffer(entry) ? Buffer.from(entry) : Buffer.alloc(0);
    const link = typeof entry === 'object' &&
      'link' in entry && { type: 'SymbolicLink' as const, linkpath: entry.link };
    const hardLink = typeof entry === 'object' &&
      'hardLink' in entry && { type: 'Link' as const, linkpath: entry.hardLink };
    const header = Buffer.alloc(512);
    new Header({
      path,
      mode: 0o755,
      size: body.length,
      type: 'File',
      mtime: new Date(0),
      ...link,
      ...hardLink,
    }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}
