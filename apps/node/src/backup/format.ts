import { MasterKey, Preset } from '@berth/contracts';
import { DELETABLE_FOLDER } from '@berth/db';
import { FolderEntry } from '@berth/sandbox';
import { z } from 'zod';

export const FORMAT = 2;

export const keyFileOf = (backup: string) => `${backup}.key`;

/** The only field that every format version has. */
export const Signature = z.object({ berth_backup: z.int() });

export const Header = Signature.extend({
  release: z.string(),
  created_at: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  /** Identifies the master keys that a restore needs. */
  key_marks: z.array(z.string()),
  /** Set if installs and volumes were left out on purpose. */
  without_files: z.boolean().optional(),
  /** Only format 1 holds them. */
  keys: z.array(MasterKey).optional(),
});
export type Header = z.infer<typeof Header>;

const table = z.string();

/** An install or a volume is a `folder`, and then its entries. The `bytes` of a file follow its entry. */
const FileRecord = z.discriminatedUnion('type', [
  z.object({ type: z.literal('folder'), path: z.string().regex(DELETABLE_FOLDER) }),
  z.object({ type: z.literal('entry'), entry: FolderEntry }),
  z.object({ type: z.literal('bytes'), base64: z.string() }),
]);
export type FileRecord = z.infer<typeof FileRecord>;

export const isFileRecord = (record: BackupRecord): record is FileRecord =>
  record.type === 'folder' || record.type === 'entry' || record.type === 'bytes';

/** Rows and sequences before the first `project` are the platform's own. */
export const BackupRecord = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('rows'),
    table,
    columns: z.array(z.string()),
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ type: z.literal('sequence'), table, column: z.string(), value: z.string() }),
  z.object({ type: z.literal('project'), id: z.string().regex(/^[0-9a-z]{16}$/) }),
  z.object({ type: z.literal('definition'), sql: z.string() }),
  z.object({ type: z.literal('preset'), table, preset: Preset }),
  FileRecord,
]);
export type BackupRecord = z.infer<typeof BackupRecord>;

export const Trailer = z.object({ sha256: z.string() });
