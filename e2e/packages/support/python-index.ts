import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { mockServer } from '../../support/mock-server.ts';
import { condaEnvironment, run } from './conda.ts';

const LOGIN = 'operator:index-password';

/** A private Python index on loopback, with conda-forge's builds of `mcp`, `fastmcp` and what they need. */
export async function pythonIndex() {
  const prefix = await condaEnvironment('python=3.12', 'uv', 'mcp', 'fastmcp', 'hatchling', 'editables');
  const folder = join(prefix, 'wheels');
  if (!existsSync(folder)) {
    await mkdir(`${folder}.new`, { recursive: true });
    await run(join(prefix, 'bin/python'), [
      fileURLToPath(new URL('make-wheels.py', import.meta.url)),
      `${folder}.new`,
    ]);
    await rename(`${folder}.new`, folder);
  }
  const wheels = new Map(
    readdirSync(folder).map((name) => [name, (): Uint8Array => readFileSync(join(folder, name))]),
  );
  const server = await mockServer(({ url = '', headers }, response) => {
    const [, place, name = ''] = url.split('/');
    const links = [...wheels.keys()].filter((file) => file.startsWith(`${name.replaceAll('-', '_')}-`));
    if (headers.authorization !== `Basic ${btoa(LOGIN)}`) response.writeHead(401).end();
    else if (place === 'files') response.end(wheels.get(name)?.());
    else
      response
        .writeHead(links.length > 0 ? 200 : 404, { 'content-type': 'text/html' })
        .end(links.map((file) => `<a href="/files/${file}">${file}</a>`).join('\n'));
  }, '127.0.0.3');

  /** `name` is its module's and its program's too. */
  function publish(name: string, version: string, needs: string, source: string): void {
    const info = `${name}-${version}.dist-info`;
    const files = {
      [`${name}/__init__.py`]: source,
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\nSummary: All about ${name}\nRequires-Dist: ${needs}\n`,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
    };
    const record = [...Object.keys(files), `${info}/RECORD`].map((path) => `${path},,\n`).join('');
    const all = Object.entries({ ...files, [`${info}/RECORD`]: record }).map(([path, text]) => [
      path,
      Buffer.from(text),
    ]);
    wheels.set(`${name}-${version}-py3-none-any.whl`, () => zipSync(Object.fromEntries(all)));
  }
  return Object.assign(server, {
    publish,
    programs: join(prefix, 'bin'),
    index: `${server.url.replace('//', `//${LOGIN}@`)}/simple`,
  });
}
