import { existsSync, globSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toSlug } from '@berth/ui-shared/slug';
import { quote } from 'shlex';
import { CliError } from '../errors.ts';
import { berthJsonSchema } from '../project/berth-json.ts';
import { isFile } from '../project/entry.ts';
import { print, printJson, table } from '../terminal/output.ts';
import { CLIENT_INFO } from '../version.ts';

type Files = [path: string, text: string][];

const TEMPLATE = fileURLToPath(new URL('../../templates/project', import.meta.url));
/** npm leaves a .gitignore out of a package, and a package.json would make the template one. */
const RENAMED: Record<string, string> = { gitignore: '.gitignore', 'package.template.json': 'package.json' };

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

function filesUnder(cwd: string, pattern: string): Files {
  const paths = globSync(pattern, { cwd }).filter((path) => isFile(join(cwd, path)));
  return paths.sort().map((path) => [path, readFileSync(join(cwd, path), 'utf8')]);
}

/** The kit is on no registry, so the project carries a copy for its editor, compiler and tests. */
function vendoredKit(): Files {
  const built = dirname(fileURLToPath(import.meta.resolve('@berth/mcp')));
  const manifest = {
    name: '@berth/mcp',
    version: CLIENT_INFO.version,
    license: 'MIT',
    type: 'module',
    exports: './lib/index.js',
  };
  return [
    ['vendor/berth-mcp/package.json', json(manifest)],
    ...filesUnder(built, '**/*.{js,d.ts}').map(([path, text]): Files[number] => [
      `vendor/berth-mcp/lib/${path}`,
      text.replace(/^\/\/# sourceMappingURL=.*/m, ''),
    ]),
  ];
}

function projectFiles(slug: string): Files {
  return [
    ...filesUnder(TEMPLATE, '**').map(([path, text]): Files[number] => [
      RENAMED[path] ?? path,
      text.replaceAll('my-server', slug),
    ]),
    ['vendor/berth.schema.json', json(berthJsonSchema())],
    ...vendoredKit(),
  ];
}

export async function init(dir: string, options: { json?: boolean }): Promise<void> {
  const root = resolve(dir);
  if (isFile(root)) throw new CliError(`${dir} is a file. Name a new or empty folder.`, 'conflict');
  const slug = toSlug(basename(root));
  const files = projectFiles(slug);
  const taken = files
    .filter(([path]) => existsSync(join(root, path)))
    .map(([path]) => path.replace(/\/.*/, '/'));
  if (taken.length > 0) {
    const names = [...new Set(taken)].join(', ');
    throw new CliError(`${root} already has ${names}. Nothing was written; name a new folder.`, 'conflict');
  }

  for (const [path, text] of files) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text, { flag: 'wx' });
  }
  if (options.json) return printJson({ path: root, slug });
  const steps = [
    ['npm install', 'types for your editor, and the test runner'],
    ['berth dev', 'run it here, reloading on save'],
    ['berth deploy', 'get a URL for it'],
  ];
  print(
    `Created ${slug} in ${root}. Next:`,
    '',
    ...(root === resolve() ? [] : [`  cd ${quote(dir)}`]),
    table(steps, '  '),
  );
}
