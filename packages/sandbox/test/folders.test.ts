import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, renameSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FolderEntry } from '../src/folders/entries.ts';
import { FolderWriter } from '../src/folders/folder-writer.ts';
import { readFolder } from '../src/folders/read-folder.ts';
import { tarOf } from '../src/folders/tar.ts';

let base: string;
const sh = (script: string) => execFileSync('bash', ['-ec', script], { cwd: base, encoding: 'latin1' });
beforeEach(() => {
  base = mkdtempSync(join(tmpdir(), 'folders-'));
  sh('mkdir in outside; echo private > outside/key');
});
afterEach(() => void sh(`chmod -R u+rwx .; rm -rf ${base}`));

const ODD = String.raw`cd in; mkdir -p empty a/b; echo text > a/b/file; head -c 1500000 /dev/urandom > large
  echo bytes > $'\xff\xfe\n'; echo long > a/$(printf 'n%.0s' {1..200}); ln a/b/file twin; : > nothing
  ln -s ../outside away; ln -s /$(printf 't%.0s' {1..150}) far; chmod 751 large; chmod 500 a/b
  find . -exec touch -h -d '2020-02-03 04:05:06' {} +`;
const listing = (folder: string) =>
  sh(
    `cd ${folder}; find . -mindepth 1 -printf '%p %y %m %T@ %l %n\\n' | LC_ALL=C sort; cat large twin | cksum`,
  );

async function copy(): Promise<void> {
  using writer = await FolderWriter.at(join(base, 'out'));
  for await (const { entry, content = [] } of readFolder(join(base, 'in'))) {
    writer.add(FolderEntry.parse(JSON.parse(JSON.stringify(entry))));
    for await (const chunk of content) writer.write(chunk);
  }
  writer.end();
}

async function unpack(): Promise<void> {
  await writeFile(join(base, 'in.tar'), tarOf(readFolder(join(base, 'in'))));
  sh('mkdir out; cd out; tar -xpf ../in.tar');
}

async function namesIn(onEntry: (name: string) => void = () => {}): Promise<string[]> {
  const names = [];
  for await (const { entry } of readFolder(join(base, 'in'))) {
    names.push(entry.name);
    onEntry(entry.name);
  }
  return names;
}

test.each([
  ['a copy', copy],
  ['an archive', unpack],
])(
  '%s keeps contents, modes, times, links, empty folders and names that are not text',
  async (_what, make) => {
    sh(ODD);
    await make();
    expect(listing('out')).toBe(listing('in'));
  },
);

test('a pipe is left out, and not opened', async () => {
  sh('mkfifo in/pipe');
  expect(await namesIn()).toEqual(['top']);
});

test('a user who is not root reads their files of mode 000, which keep that mode', () => {
  const isRoot = process.getuid!() === 0;
  sh('mkdir in/shut; echo kept > in/shut/file; chmod 0 in/shut/file in/shut');
  if (isRoot) sh('chown -R 65532 .');
  const script = `
    import { FolderWriter, readFolder } from '${new URL('../dist/index.js', import.meta.url).href}';
    const writer = await FolderWriter.at('out');
    if (${isRoot}) process.setuid(65532);
    for await (const { entry, content = [] } of readFolder('in')) {
      writer.add(entry);
      for await (const chunk of content) writer.write(chunk);
    }
    writer.end();`;
  execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: base });
  expect(sh('stat -c %a in/shut out/shut')).toBe('0\n0\n');
  expect(sh('chmod u+rx */shut; stat -c %a */shut/file')).toBe('0\n0\n');
  expect(sh('chmod u+r out/shut/file; cat out/shut/file')).toBe('kept\n');
});

test('a copy has no setuid program', async () => {
  sh(': > in/program; chmod 6755 in/program');
  await copy();
  expect(statSync(join(base, 'out/program')).mode & 0o7777).toBe(0o755);
});

describe('folders deeper than a path can be', () => {
  const DEEP = `n=$(printf 'd%.0s' {1..200}); for i in {1..30}; do mkdir -p $n; cd $n; done`;
  beforeEach(() => void sh(`cd in; echo near > z; ${DEEP}; echo bottom > file`));

  test('are copied', async () => {
    await copy();
    expect(sh(`cd out; ${DEEP}; cat file`)).toBe('bottom\n');
  });

  test('are left out of an archive, which says so', async () => {
    await unpack();
    expect(sh('cat out/z out/LEFT-OUT.txt')).toMatch(/^near\n11 files and folders were left out/);
  });
});

test('a folder that becomes a link during the walk does not lead outside', async () => {
  sh('mkdir in/a in/b; : > in/a/1; : > in/a/key');
  const names = await namesIn((name) => {
    if (name === '1') sh('rm -r in/a in/b; ln -s ../outside in/a; ln -s ../outside in/b');
  });
  expect(names).toEqual(['top', 'a', '1', 'b']);
});

test('a folder that is moved up during the walk does not lead above the top', async () => {
  sh('mkdir -p in/a/b/c in/outside; : > in/a/b/c/1; : > in/a/b/2');
  sh('mkdir in/a/outside; : > in/a/outside/own');
  const names = await namesIn((name) => {
    if (name === '1') renameSync(join(base, 'in/a/b/c'), join(base, 'in/c'));
  });
  expect(names).toEqual(['top', 'a', 'b', '2', 'c', '1', 'outside', 'own', 'outside']);
});

describe('a forged list of entries', () => {
  const common = { mode: 0o755, mtime: 0 };
  const link = { ...common, kind: 'symlink', depth: 1, name: 'x', target: '../outside/key' };
  const file = { ...common, kind: 'file', size: 0 };

  test.each([
    ['a file over a link', [link, { ...file, depth: 1, name: 'x' }], /EEXIST/],
    ['a folder over a link', [link, { ...common, kind: 'folder', depth: 1, name: 'x' }], /EEXIST/],
    ['a file in a link', [link, { ...file, depth: 2, name: 'key' }], /in no folder/],
    ['a name with a slash', [{ ...file, depth: 1, name: '../outside/key' }], /name/],
    ['a name that becomes a slash', [{ ...file, depth: 1, name: '..\u012foutside' }], /name/],
    ['a second top', [{ ...common, kind: 'folder', depth: 0, name: 'x' }], /in no folder/],
  ])('with %s is refused', async (_what, entries, message) => {
    using writer = await FolderWriter.at(join(base, 'out'));
    const all = [{ ...common, kind: 'folder', depth: 0, name: 'top' }, ...entries];
    expect(() => all.forEach((entry) => writer.add(FolderEntry.parse(entry)))).toThrow(message);
    expect(readFileSync(join(base, 'outside/key'), 'utf8')).toBe('private\n');
  });
});
