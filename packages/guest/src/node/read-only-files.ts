import { APP_DIR } from '@berth/contracts/wire-names';

type Fs = typeof import('node:fs');
type Operation = (...args: unknown[]) => unknown;

/** Each operation that changes files, and which of its arguments name them. */
const CHANGES: Record<string, number[]> = {
  appendFile: [0],
  copyFile: [1],
  cp: [1],
  link: [0, 1],
  mkdir: [0],
  mkdtemp: [0],
  open: [0],
  rename: [0, 1],
  rm: [0],
  rmdir: [0],
  symlink: [1],
  truncate: [0],
  unlink: [0],
  writeFile: [0],
};

const isInApp = (path: string) => `${path}/`.startsWith(`${APP_DIR}/`);

/**
 * workerd lets only /tmp be written, and the upload's files have to be put there. A write beside them looks as if
 * it would last, and it would vanish with the process. So it fails, as on any read-only disk.
 */
export function protectAppFiles(fs: Fs): void {
  const paths = process.getBuiltinModule('node:path');
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;
  const opensToWrite = (flags: unknown) =>
    typeof flags === 'number'
      ? (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0
      : typeof flags === 'string' && /[wa+]/.test(flags);

  function pathOf(given: unknown): string | undefined {
    if (given instanceof URL) return paths.resolve(fileURLToPath(given));
    return typeof given === 'string' || Buffer.isBuffer(given)
      ? paths.resolve(process.cwd(), given.toString())
      : undefined;
  }

  function refusalOf(name: string, args: unknown[]): Error | undefined {
    if (name === 'open' && !opensToWrite(args[1])) return undefined;
    const path = CHANGES[name]?.map((index) => pathOf(args[index])).find((each) => each && isInApp(each));
    // Making a folder that is there changes nothing.
    if (!path || (name === 'mkdir' && fs.existsSync(path))) return undefined;
    const message = `EROFS: read-only file system, ${name} '${path}'. A sandbox has no lasting disk. Keep data in a database, and scratch files in os.tmpdir().`;
    return Object.assign(new Error(message), { code: 'EROFS', errno: -30, syscall: name, path });
  }

  function guard(
    module: object,
    key: string,
    name: string,
    refuse: (error: Error, args: unknown[]) => unknown,
  ) {
    const original = Reflect.get(module, key) as Operation;
    Reflect.set(module, key, (...args: unknown[]) => {
      const refusal = refusalOf(name, args);
      return refusal ? refuse(refusal, args) : original(...args);
    });
  }

  // workerd's own object cannot be changed.
  const promises = { ...fs.promises };
  Object.defineProperty(fs, 'promises', { value: promises });
  for (const name of Object.keys(CHANGES)) {
    guard(fs, `${name}Sync`, name, (error) => {
      throw error;
    });
    guard(fs, name, name, (error, args) => queueMicrotask(() => (args.at(-1) as Operation)(error)));
    guard(promises, name, name, (error) => Promise.reject(error));
  }
  guard(fs, 'createWriteStream', 'writeFile', (error) => {
    const { Writable } = process.getBuiltinModule('node:stream');
    return new Writable({ construct: (done) => done(error) });
  });
}
