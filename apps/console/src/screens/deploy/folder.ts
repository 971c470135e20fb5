import type { Files } from './starters.ts';

const MOST_FILES = 2000;
const LARGEST_MB = 5;
/** A file that is chosen alone may be an OpenAPI document. */
const LARGEST_ALONE_MB = 25;

/** A file or a folder, by its path below the chosen folder. A folder that was not entered has no `file`. */
export interface Found {
  path: string;
  file?: Blob;
}

export interface Folder {
  name: string;
  files: Files;
  /** Why, by path. */
  skipped: Map<string, string>;
}

const LEFT_OUT: [RegExp, string][] = [
  [/^node_modules$/, 'installed packages'],
  [/^\.env|\.env$|\.(pem|key)$|^id_(rsa|ecdsa|ed25519)$/i, 'may hold secrets'],
  [/^\.|^__MACOSX$/, 'hidden'],
  [/^(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/, 'a lock file'],
];

export const reasonToSkip = (name: string) => LEFT_OUT.find(([pattern]) => pattern.test(name))?.[1];

/** Without its BOM, and with Unix line ends. Nothing if it is not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xff_fe ? 'utf-16le' : mark === 0xfe_ff ? 'utf-16be' : 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text.replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}

export async function readFolder(name: string, found: Found[]): Promise<Folder> {
  const files = new Map<string, string>();
  const skipped = new Map<string, string>();
  const largest = found.length === 1 ? LARGEST_ALONE_MB : LARGEST_MB;
  for (const { path, file } of found.toSorted((a, b) => a.path.localeCompare(b.path))) {
    const parts = path.split('/');
    const at = parts.findIndex(reasonToSkip);
    const reason = reasonToSkip(parts[at] ?? '');
    if (reason) skipped.set(parts.slice(0, at + 1).join('/'), reason);
    else if (file && file.size > largest * 1024 * 1024) skipped.set(path, `over ${largest} MB`);
    else if (file) {
      const text = decodeText(new Uint8Array(await file.arrayBuffer()));
      if (text === undefined) skipped.set(path, 'not text');
      else files.set(path, text);
    }
    if (files.size > MOST_FILES)
      throw new Error(
        `${name} has over ${MOST_FILES} files. Choose the server’s own folder, or use berth deploy.`,
      );
  }
  if (files.size === 0) throw new Error(`${name} holds no source files.`);
  return { name, files: Object.fromEntries(files), skipped };
}

export const slugFrom = (name: string) =>
  name
    .normalize('NFKD')
    .replace(/\p{M}|\.([cm]?[jt]s|ya?ml|json)$/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, 32)
    .replace(/-$/, '') ?? 'server';
