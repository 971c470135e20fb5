import * as node from '@berth/node/maintenance';
import type { JsonOption } from '../options.ts';
import { print, report, warn } from '../terminal/output.ts';
import { CLIENT_INFO } from '../version.ts';

export async function backup(
  file: string,
  options: JsonOption & { key: boolean; files: boolean },
): Promise<void> {
  const made = await node.backup(file, {
    withKey: options.key,
    withFiles: options.files,
    release: CLIENT_INFO.version,
    warn,
  });
  const advice = made.key_file
    ? `Its master key is in ${made.key_file}. A restore needs both; store them apart, since together they open every secret.`
    : 'A restore also needs the master key.';
  report(options, made, `Wrote ${file} (${Math.ceil(made.bytes / 1024)} KB). ${advice}`);
}

export async function restore(file: string, options: JsonOption): Promise<void> {
  const restored = await node.restore(file, warn);
  const { created_at, migrated, interrupted, key_file } = restored;
  const sentences = [
    `Restored the backup of ${created_at}.`,
    migrated.length > 0 && `Applied newer migrations: ${migrated.join(', ')}.`,
    interrupted > 0 && `Tasks that may have run since, and were ended as interrupted: ${interrupted}.`,
    key_file && `Its master key is in ${key_file}.`,
    'Now start Berth.',
  ];
  report(options, restored, sentences.filter(Boolean).join(' '));
}

export const rotateKey = async (options: { lost?: boolean }) => print(await node.rotateKey(options));
