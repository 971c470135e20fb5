import { fstatSync, fsyncSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** Emscripten's number for it, which is not Linux's. */
const ENOSPC = 51;

interface Stream {
  path: string;
  /** Node's descriptor. Directories have one too. */
  nfd: number;
}
type Transfer = (
  stream: Stream,
  buffer: Uint8Array,
  offset: number,
  length: number,
  position: number,
) => number;

/** What we use of Emscripten's module, whose types leave it out. */
interface Emscripten {
  FS: { ErrnoError: new (errno: number) => Error };
  NODEFS: {
    tryFSOperation<T>(operation: () => T): T;
    stream_ops: { read: Transfer; write: Transfer; fsync?: (stream: Stream) => number };
  };
}

export interface FileObserver {
  /** A read, write or sync has ended. */
  onProgress(): void;
  onLogWritten(bytes: number): void;
  /** Asked before each write to a table, an index or a temporary file. */
  mayWrite(bytes: number, growsFile: () => boolean): boolean;
}

function patch({ FS, NODEFS }: Emscripten, observer: FileObserver): void {
  const operations = NODEFS.stream_ops;
  const { read, write } = operations;
  operations.fsync = ({ nfd }) => {
    NODEFS.tryFSOperation(() => fsyncSync(nfd));
    observer.onProgress();
    return 0;
  };
  operations.read = (...request) => {
    const count = read(...request);
    observer.onProgress();
    return count;
  };
  operations.write = (stream, buffer, offset, length, position) => {
    const growsFile = () => position + length > fstatSync(stream.nfd).size;
    if (stream.path.includes('/pg_wal/')) observer.onLogWritten(length);
    else if (stream.path.includes('/base/') && !observer.mayWrite(length, growsFile))
      throw new FS.ErrnoError(ENOSPC);
    const count = write(stream, buffer, offset, length, position);
    observer.onProgress();
    return count;
  };
}

/** Makes `fsync` work, which PGlite's NodeFS ignores. It is installed before crash recovery, which also syncs. */
export class SyncingFileSystem extends NodeFS {
  constructor(
    directory: string,
    private readonly observer: FileObserver,
  ) {
    super(directory);
  }

  override init(database: PGlite, options: Parameters<NodeFS['init']>[1]): ReturnType<NodeFS['init']> {
    const install = (module: unknown) => patch(module as Emscripten, this.observer);
    return super.init(database, { ...options, preRun: [...(options.preRun ?? []), install] });
  }
}
