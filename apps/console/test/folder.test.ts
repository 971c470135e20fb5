import { decodeText, readFolder, slugFrom } from '../src/screens/deploy/folder.ts';

test('text is read clean of its BOM and CRLF, in UTF-8 and UTF-16', () => {
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const bytes =
      encoding === 'utf8'
        ? new TextEncoder().encode('\uFEFFa\r\né')
        : new Uint8Array(Uint16Array.from('\uFEFFa\r\né', (char) => char.charCodeAt(0)).buffer);
    expect(decodeText(bytes)).toBe('a\né');
  }
});

test('a skipped folder is named once, and secrets stay behind at any depth', async () => {
  const paths = ['server.ts', '.git/HEAD', '.git/config', 'api/.env.local', 'api/prod.env', 'tls.pem'];
  const { files, skipped } = await readFolder(
    'app',
    paths.map((path) => ({ path, file: new Blob(['x']) })),
  );
  expect(files).toEqual({ 'server.ts': 'x' });
  expect([...skipped.keys()]).toEqual(['.git', 'api/.env.local', 'api/prod.env', 'tls.pem']);
});

test('a folder without source says so', async () => {
  await expect(
    readFolder('photos', [{ path: 'a.png', file: new Blob([Uint8Array.of(0x89, 0)]) }]),
  ).rejects.toThrow('photos holds no source files.');
});

test('a folder’s name becomes a slug', () => {
  expect(['My Café (2)', 'notes.ts', '天気'].map(slugFrom)).toEqual(['my-cafe-2', 'notes', 'server']);
});
