/** Writes GNU tar. The `tar` package takes names as text, and walks by paths, which a running process could redirect. */
import { BYTES, type FolderEntry } from './entries.ts';
import type { ReadEntry } from './read-folder.ts';

const BLOCK = 512;
const SHORT_NAME = 100;
/** Linux takes no longer path, so no program could unpack one. */
const LONGEST_PATH = 4095;
const NOTE = 'LEFT-OUT.txt';
const TYPES = { file: '0', hardlink: '1', symlink: '2', folder: '5' };

const padding = (size: number) => Buffer.alloc(-size & (BLOCK - 1));

interface Fields {
  path: string;
  type: string;
  mode?: number;
  size?: number;
  mtime?: number;
  link?: string;
}

function block({ path, type, mode = 0o644, size = 0, mtime = 0, link = '' }: Fields): Buffer {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number) =>
    header.write(value.toString(8).padStart(digits, '0'), at);
  const large = (value: number, at: number) => {
    if (value < 8 ** 11) return octal(value, at, 11);
    header[at] = 0x80;
    return header.writeBigUInt64BE(BigInt(value), at + 4);
  };
  header.write(path, 0, SHORT_NAME, BYTES);
  octal(mode & 0o777, 100, 7);
  for (const owner of [108, 116]) octal(0, owner, 7);
  large(size, 124);
  large(Math.max(0, Math.floor(mtime / 1e6)), 136);
  header.write(`        ${type}`, 148);
  header.write(link, 157, SHORT_NAME, BYTES);
  header.write('ustar  ', 257);
  const sum = header.reduce((total, byte) => total + byte, 0);
  header.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
  return header;
}

const whole = (fields: Fields, content: Buffer) =>
  Buffer.concat([block({ ...fields, size: content.length }), content, padding(content.length)]);

function headerOf(fields: Fields): Buffer {
  const long = (type: string, text = '') =>
    text.length < SHORT_NAME ? [] : [whole({ path: '././@LongLink', type }, Buffer.from(`${text}\0`, BYTES))];
  return Buffer.concat([...long('K', fields.link), ...long('L', fields.path), block(fields)]);
}

/** The archive holds what is in the top folder. Whiteouts are left out, since they stand for files that are gone. */
export async function* tarOf(entries: AsyncIterable<ReadEntry>): AsyncGenerator<Buffer> {
  /** By depth. Undefined for a folder that was left out. */
  const folders: (string | undefined)[] = [''];
  const linked = new Map<number, string>();
  let leftOut = 0;
  const linkOf = (entry: FolderEntry) =>
    entry.kind === 'symlink' ? entry.target : entry.kind === 'hardlink' ? linked.get(entry.inode) : '';

  for await (const { entry, content = [] } of entries) {
    const { kind, depth, name, mode, mtime } = entry;
    if (depth === 0 || kind === 'whiteout') continue;
    const above = folders[depth - 1];
    const path = `${above}${name}${kind === 'folder' ? '/' : ''}`;
    const link = linkOf(entry);
    const fits = above !== undefined && path.length <= LONGEST_PATH && link !== undefined;
    if (kind === 'folder') folders[depth] = fits ? path : undefined;
    if (!fits) {
      leftOut++;
      continue;
    }
    const size = kind === 'file' ? entry.size : 0;
    if (kind === 'file' && entry.inode !== undefined) linked.set(entry.inode, path);
    yield headerOf({ path, type: TYPES[kind], mode, size, mtime, link });
    yield* content;
    if (size % BLOCK > 0) yield padding(size);
  }
  if (leftOut > 0) {
    const text = `${leftOut} files and folders were left out, because their paths are longer than ${LONGEST_PATH} bytes.\n`;
    yield whole({ path: NOTE, type: TYPES.file, mtime: Date.now() * 1000 }, Buffer.from(text));
  }
  yield Buffer.alloc(2 * BLOCK);
}
