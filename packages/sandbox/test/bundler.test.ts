import * as fc from 'fast-check';
import { bundle } from '../src/isolate/bundler/bundle.ts';
import { locate } from '../src/javascript/module-location.ts';
import { UploadedFiles } from '../src/isolate/bundler/upload.ts';
import { shakeableZodImports } from '../src/isolate/bundler/zod-imports.ts';
import { uploadPath } from '../src/isolate/local/project.ts';

const LIMITS = { upload_bytes: 1000, upload_files: 10 };
const uploadOf = (...paths: string[]) =>
  new UploadedFiles({ files: Object.fromEntries(paths.map((path) => [path, ''])) }, LIMITS);
const pathOf = (...segments: string[]) =>
  fc.array(fc.constantFrom(...segments), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));

test('a path is refused, or lies inside the upload', async () => {
  await fc.assert(
    fc.asyncProperty(pathOf('a', 'b.ts', '.', '..', '/', '\\', 'C:', '\0'), (path) => {
      const entry = Promise.try(() => uploadOf(path).entry).catch(({ code }) => code);
      return expect(entry).resolves.toMatch(/^(invalid_request|(?!\/|C:|(.*\/)?\.\.(\/|$))[^\\]+)$/);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ['./tool.js', 'app/tool.ts'],
  ['./Tool', 'app/tool.ts'],
  ['../lib', 'lib/index.ts'],
  ['../../server.ts', undefined],
])('the import %s finds %s', (specifier, found) => {
  expect(uploadOf('server.ts', 'app\\tool.ts', './lib/index.ts').resolve(specifier, 'app/main.ts')).toBe(
    found,
  );
});

test('an import of z becomes a namespace, and no later line moves', async () => {
  const space = fc.constantFrom(' ', '\n', '\r\n  ');
  const names = fc.shuffledSubarray(['ZodError', 'type ZodType', 'string as text']);
  await fc.assert(
    fc.asyncProperty(space, names, fc.nat(3), async (gap, others, at) => {
      const source = `import {${gap}${others.toSpliced(at, 0, 'z').join(`,${gap}`)}${gap}} from 'zod';\nlast();`;
      const rewritten = await shakeableZodImports(source);
      expect(rewritten).toContain('import*as z from');
      for (const name of others) expect(rewritten).toContain(name);
      expect(rewritten.split('\n').indexOf('last();')).toBe(source.split('\n').length - 1);
    }),
    { seed: 5 },
  );
});

test('text that only looks like an import of zod is left alone', async () => {
  const source = "const sample = `import { z } from 'zod'`; // import { z } from 'zod'";
  expect(await shakeableZodImports(source)).toBe(source);
});

test("a module's location is text, whatever its file is called", async () => {
  await fc.assert(
    fc.property(pathOf('a', '"', "'", '`', '${', '#', '%', ' ', 'ż', '\u2028'), (name) => {
      const declaration = locate('__dirname', `lib/${name}`, false);
      const { url, filename } = JSON.parse(/=(.*);__dirname$/s.exec(declaration)![1]!);
      expect([filename, decodeURIComponent(new URL(url).pathname)]).toEqual(
        Array(2).fill(`/tmp/app/lib/${name}`),
      );
    }),
    { seed: 6 },
  );
});

test.each([
  ['/home/app', '/home/app/src/a.ts', 'src/a.ts'],
  ['/home/app', '/home/app/node_modules/.pnpm/x@1/node_modules/x/a.js', 'node_modules/x/a.js'],
  ['/t/node_modules/server', '/t/node_modules/server/dist/a.js', 'dist/a.js'],
  ['/t/node_modules/server', '/t/node_modules/x/a.js', 'node_modules/x/a.js'],
  ['/home/repo/apps/a', '/home/repo/libs/b.ts', 'libs/b.ts'],
])('in the project %s, %s is uploaded as %s', (root, file, path) => {
  expect(uploadPath(root, file)).toBe(path);
});

test.each([
  ['@berth/mcp', 'zod/v3', true],
  ['@berth/mcp', 'zod/mini', true],
  ['@berth/mcp', 'zod', false],
  ['@modelcontextprotocol/sdk/server/mcp.js', 'zod/v3', false],
])('a server on %s and %s carries the schema converter: %s', async (library, zod, carries) => {
  const files = { 'server.ts': `export { McpServer } from '${library}'; export * as z from '${zod}';` };
  const { code } = await bundle(new UploadedFiles({ files }, LIMITS), { bundle_ms: 30_000 });
  expect(code.includes('berth.schema-converter')).toBe(carries);
});

test.each([
  [`import { readFileSync } from 'fs'; export default readFileSync('a.txt');`, true],
  [`import { resolve } from 'node:path/posix'; export default resolve('a.txt');`, true],
  [`export default process.cwd();`, true],
  [`export default process.getBuiltinModule('fs');`, true],
  [`export default (name) => import(name);`, true],
  [`export default new Function('return import("fs")');`, true],
  [`export default (name) => require(name);`, true],
  [`export { randomUUID } from 'crypto';`, false],
  [`export { serveStdio } from '@modelcontextprotocol/server/stdio';`, false],
])('%s is given the files: %s', async (source, isGiven) => {
  const files = { 'server.ts': source, 'a.txt': 'beside the entry' };
  const { code } = await bundle(new UploadedFiles({ files }, LIMITS), { bundle_ms: 30_000 });
  expect(code.includes('beside the entry')).toBe(isGiven);
});
