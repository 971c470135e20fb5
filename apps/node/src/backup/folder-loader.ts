import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SetupError } from '@berth/contracts';
import { FolderWriter, syncDiskOf } from '@berth/sandbox';
import { messageOf } from '../errors.ts';
import { removeFolder } from '../remove-folder.ts';
import type { FileRecord } from './format.ts';

/** Restores installs and volumes into a staging folder. `commit` moves them into `filesDir`. */
export class FolderLoader {
  /** Among the workers' scratch folders, so that they remove what a killed restore leaves. */
  #staging: string | undefined;
  #writer: FolderWriter | undefined;
  readonly #paths: string[] = [];
  readonly #placed: string[] = [];

  constructor(private readonly filesDir: string) {}

  async load(record: FileRecord): Promise<void> {
    try {
      if (record.type === 'folder') await this.#begin(record.path);
      else if (!this.#writer) throw new Error('an entry is in no folder');
      else if (record.type === 'entry') this.#writer.add(record.entry);
      else this.#writer.write(Buffer.from(record.base64, 'base64'));
    } catch (error) {
      throw this.#explained(error);
    }
  }

  async commit(): Promise<void> {
    const staging = this.#staging;
    if (!staging) return;
    try {
      this.#end();
      // Synced before the move too, so that a crash cannot leave a partial folder in place.
      await syncDiskOf(staging);
      for (const [index, path] of this.#paths.entries()) {
        const target = join(this.filesDir, path);
        await mkdir(dirname(target), { recursive: true, mode: 0o700 });
        await rename(join(staging, String(index)), target);
        this.#placed.push(target);
      }
      await removeFolder(staging);
      await syncDiskOf(this.filesDir);
    } catch (error) {
      throw this.#explained(error);
    }
  }

  async undo(): Promise<void> {
    this.#writer?.[Symbol.dispose]();
    for (const folder of [...this.#placed, this.#staging ?? []].flat()) await removeFolder(folder);
  }

  async #begin(path: string): Promise<void> {
    this.#end();
    if (process.platform !== 'linux')
      throw new SetupError('Nothing was restored: the backup has process servers, which need Linux.');
    // Existing files may be newer than the backup's, and the only copy.
    if (existsSync(join(this.filesDir, path)))
      throw new SetupError(
        `Nothing was restored, because ${this.filesDir} already has ${path}. Move that folder of files away, or set BERTH_FILES_DIR to a new one.`,
      );
    if (!this.#staging) {
      await mkdir(join(this.filesDir, 'scratch'), { recursive: true, mode: 0o700 });
      this.#staging = await mkdtemp(join(this.filesDir, 'scratch', 'restore-'));
    }
    this.#writer = await FolderWriter.at(join(this.#staging, String(this.#paths.length)));
    this.#paths.push(path);
  }

  #end(): void {
    using writer = this.#writer;
    this.#writer = undefined;
    writer?.end();
  }

  #explained(error: unknown): SetupError {
    if (error instanceof SetupError) return error;
    const place = join(this.filesDir, this.#paths.at(-1) ?? '');
    return new SetupError(`Nothing was restored, because ${place} could not be written: ${messageOf(error)}`);
  }
}
