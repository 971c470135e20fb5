/** Installs npm packages, and folders that are Node projects. */
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { BerthError, type PackageSource, type Source } from '@berth/contracts';
import { z } from 'zod';
import { readOnly } from '../layout.ts';
import { APP, HOME, type Recipe } from '../program.ts';
import { nodeLayout } from '../toolchains/node.ts';
import { chooseProgram } from './choose-program.ts';
import { npmRegistries } from './registries.ts';
import { type Installed, installFailed, type Tools, type Workshop } from './workshop.ts';

const FLAGS = ['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=http', '--foreground-scripts'];
const ESBUILD = '/opt/esbuild';
/** An isolate is lent these, so a project that moves to a process may never have listed them. */
const LENT = ['@modelcontextprotocol/sdk', '@modelcontextprotocol/server', 'zod'];
const USUAL_ENTRIES = ['server', 'index', 'src/server', 'src/index', 'main'].flatMap((stem) =>
  ['.ts', '.mts', '.js', '.mjs', '.cjs'].map((extension) => stem + extension),
);

const names = z.record(z.string(), z.string()).catch({});
const PackageJson = z.object({
  name: z.string().catch(''),
  version: z.string().catch(''),
  main: z.string().optional().catch(undefined),
  bin: z.union([z.string(), names]).catch({}),
  scripts: names,
  dependencies: names,
  devDependencies: names,
});
const Lock = z.object({ packages: z.record(z.string(), z.object({ integrity: z.string().optional() })) });

async function readJson<T>({ files }: Workshop, path: string, schema: z.ZodType<T>): Promise<T> {
  try {
    return schema.parse(JSON.parse((await files.text(path)) ?? '{}'));
  } catch (error) {
    throw installFailed(`${path} cannot be read: ${(error as Error).message.slice(0, 200)}`);
  }
}

async function npmTools({ options }: Workshop): Promise<Tools> {
  if (!nodeLayout().hasNpm)
    throw new BerthError(
      'runtime_unavailable',
      "This needs npm, which the worker lacks. The operator can put it on Berth's PATH.",
    );
  return { registries: await npmRegistries(options), layouts: [] };
}

/** By the name of each program. Names that lead to one file count once. */
function programsOf({ name, bin }: z.infer<typeof PackageJson>): Map<string, string> {
  const all = typeof bin === 'string' ? [[name.replace(/^@.*\//, ''), bin] as const] : Object.entries(bin);
  return new Map(all.map(([program, file]) => [program, posix.normalize(file)]));
}

/** `file` is relative to the installed folder. npm has made a package's programs executable, but not all have a first line that says how. */
async function commandFor({ files }: Workshop, file: string): Promise<string[]> {
  const isScript = /\.[cm]?js$/.test(file) && !(await files.text(file))?.startsWith('#!');
  return [...(isScript ? ['node'] : []), posix.join(APP, file)];
}

const recipeOf = (command: string[], own: string): Recipe => ({
  isImage: false,
  command,
  cwd: HOME,
  env: {},
  ownFolders: [posix.join(APP, own)],
});

export async function installNpmPackage(
  workshop: Workshop,
  { name, version = 'latest', bin }: PackageSource,
): Promise<Installed> {
  const tools = await npmTools(workshop);
  const { files } = workshop;
  await writeFile(join(files.root, 'package.json'), '{ "private": true }\n');
  await workshop.run(
    `Installing ${name}`,
    ['npm', 'install', ...FLAGS, '--save-exact', '--', `${name}@${version}`],
    tools,
  );

  const folder = `node_modules/${name}`;
  const manifest = await readJson(workshop, `${folder}/package.json`, PackageJson);
  const programs = programsOf(manifest);
  const isFile = bin !== undefined && !programs.has(bin) && (await files.isFile(`${folder}/${bin}`));
  const candidates = [...programs.keys()].slice(
    0,
    new Set(programs.values()).size === 1 && !bin ? 1 : undefined,
  );
  const program = isFile ? undefined : chooseProgram(candidates, name, bin);
  const file =
    program === undefined ? (bin ?? manifest.main ?? 'index.js') : (programs.get(program) as string);
  const path = posix.join(folder, file);
  if (program === undefined && !(await files.has(path)) && !(await files.has(`${path}.js`)))
    throw installFailed(`${name} has no program to start. Name one of its files with \`bin\` (--bin).`);
  const command = program === undefined ? ['node', posix.join(APP, path)] : await commandFor(workshop, path);
  const { packages } = await readJson(workshop, 'package-lock.json', Lock);
  return {
    recipe: recipeOf(command, folder),
    package: { type: 'npm', name, version: manifest.version, digest: packages[folder]?.integrity },
  };
}

/** Its packages stay where they are, so those with native code or files of their own work. */
async function compile(workshop: Workshop, entry: string, tools: Tools): Promise<string> {
  const esbuild = createRequire(import.meta.resolve('esbuild')).resolve(
    `@esbuild/linux-${process.arch}/bin/esbuild`,
  );
  const output = `${entry}.mjs`;
  const options = [
    '--bundle',
    '--packages=external',
    '--platform=node',
    '--format=esm',
    '--target=es2022',
    '--keep-names',
    '--sourcemap',
  ];
  const banner =
    "--banner:js=const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";
  await workshop.run(
    `Compiling ${entry}`,
    [ESBUILD, `./${entry}`, ...options, banner, `--outfile=${output}`],
    {
      ...tools,
      layouts: [{ mounts: [readOnly(esbuild, ESBUILD)] }],
    },
  );
  return output;
}

export async function installNodeProject(
  workshop: Workshop,
  { files: sources, entry, command }: Source,
): Promise<Installed> {
  const tools = await npmTools(workshop);
  const { files } = workshop;
  const manifest = await readJson(workshop, 'package.json', PackageJson);
  const code = Object.entries(sources).filter(([path]) => /\.[cm]?[jt]sx?$/.test(path));
  const imports = (name: string) =>
    code.some(([, text]) => new RegExp(`(from|import|require)\\s*\\(?['"]${name}['"/]`).test(text));
  if (!command && imports('@berth/mcp'))
    throw installFailed(
      'A server that is written with @berth/mcp runs in an isolate. Leave `runtime` out, or write it with an MCP SDK.',
    );
  const lent = LENT.filter(
    (name) => imports(name) && !manifest.dependencies[name] && !manifest.devDependencies[name],
  );
  if (lent.length > 0 || (await files.has('package.json')))
    await workshop.run('npm install', ['npm', 'install', ...FLAGS, '--include=dev', '--', ...lent], tools);
  if (manifest.scripts.build) await workshop.run('npm run build', ['npm', 'run', 'build'], tools);
  if (command) return { recipe: recipeOf(command, '') };

  const declared = [...programsOf(manifest).values(), ...(manifest.main ? [manifest.main] : [])];
  const only = code.length === 1 ? code.map(([path]) => path) : [];
  for (const file of entry ? [entry] : [...declared, ...USUAL_ENTRIES, ...only]) {
    if (!(await files.isFile(file))) continue;
    const script = /\.[cm]?tsx?$/.test(file) ? await compile(workshop, file, tools) : file;
    return { recipe: recipeOf(['node', '--enable-source-maps', posix.join(APP, script)], '') };
  }
  if (manifest.scripts.start && !entry)
    return { recipe: recipeOf(['npm', '--prefix', APP, '--silent', 'start'], '') };
  throw installFailed(
    'Found no file to start in this Node project. Name it with `entry`, or give `command`.',
  );
}
