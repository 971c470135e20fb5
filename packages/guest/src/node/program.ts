import type { BundleFacts } from '@berth/contracts';
import { APP_DIR } from '@berth/contracts/wire-names';
import { native } from './builtins.ts';

/** Unwinds the code that called `process.exit`, which does not expect it to return. */
export class Exit extends Error {
  constructor(code: unknown) {
    super(`The server called process.exit(${typeof code === 'number' ? code : ''}).`);
  }
}

function enterAppDirectory(files: BundleFacts['files']): void {
  const { mkdirSync, writeFileSync } = native('node:fs');
  for (const [path, text] of files) {
    const file = `${APP_DIR}/${path}`;
    mkdirSync(file.slice(0, file.lastIndexOf('/')), { recursive: true });
    writeFileSync(file, text);
  }
  process.chdir(APP_DIR);
}

/** Makes the sandbox look like `node <entry>`, run in a directory that holds the upload's files. */
export function setUpProgram({ entry, files }: BundleFacts, onExit: (exit: Exit) => void): void {
  // Loading `node:fs` slows a start, and a bundle has no files if it names no module that reads any.
  if (files.length > 0) enterAppDirectory(files);
  else process.cwd = () => APP_DIR;
  process.argv.splice(0, Infinity, 'node', `${APP_DIR}/${entry}`);
  process.exit = (code) => {
    const exit = new Exit(code);
    onExit(exit);
    throw exit;
  };
  // Libraries that find workerd here reach for Cloudflare's sockets, and not for the ones we supply.
  Object.defineProperty(navigator, 'userAgent', { value: `Node.js/${process.versions.node.split('.')[0]}` });
}
