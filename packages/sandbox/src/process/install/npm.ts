import { writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { BerthError, type PackageSource, type Source } from '@berth/contracts';
import { z } from 'zod';
import { importsPackage, usesKit } from '../../javascript/sources.ts';
import { KIT_NAMES } from '../../javascript/specifiers.ts';
import { APP, HOME, type Recipe } from '../program.ts';
import { nodeLayout } from '../toolchains/node.ts';
import { chooseProgram } from './choose-program.ts';
import { compile, compileKitServer } from './compile.ts';
import { npmRegistries } from './registries.ts';
import { type Installed, installFailed, type Tools, type InstallJails } from './install-jails.ts';

const FLAGS = [
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
  '--loglevel=http',
  '--foreground-scripts',
  // npm's own pauses add up to 70 s for a registry that cannot be reached.
  '--fetch-retry-mintimeout=1000',
  '--fetch-retry-maxtimeout=4000',
];
/** Berth supplies these to an isolate, so a project that moves to a process may not list them. */
const SUPPLIED = ['@modelcontextprotocol/sdk', '@modelcontextprotocol/server', 'zod'];
const KIT_ENTRIES = ['server.ts', 'index.ts', 'routes/api.ts'];
const USUAL_ENTRIES = ['server', 'index', 'src/server', 'src/index', 'main'].flatMap((stem) =>
  ['.ts', '.mts', '.js', '.mjs', '.cjs'].map((extension) => stem + extension),
);

const names = z.record(z.string(), z.string()).catch({});
const PackageJson = z.object({
  name: z.string().catch(''),
  version: z.string().catch(''),
  description: z.string().optional().catch(undefined),
  main: z.string().optional().catch(undefined),
  bin: z.union([z.string(), names]).catch({}),
  scripts: names,
  dependencies: names,
  devDependencies: names,
});
const Lock = z.object({ packages: z.record(z.string(), z.object({ integrity: z.string().optional() })) });

async function readJson<T>({ files }: InstallJails, path: string, schema: z.ZodType<T>): Promise<T> {
  try {
    return schema.parse(JSON.parse((await files.text(path)) ?? '{}'));
  } catch (error) {
    throw installFailed(`${path} cannot be read: ${(error as Error).message.slice(0, 200)}`);
  }
}

async function npmTools({ options }: InstallJails): Promise<Tools> {
  if (!nodeLayout().hasNpm)
    throw new BerthError(
      'runtime_unavailable',
      "This needs npm, which the worker lacks. The operator can put it on Berth's PATH.",
    );
  return { registries: await npmRegistries(options), layouts: [] };
}

/** Each program's file, by the program's name. */
function programsOf({ name, bin }: z.infer<typeof PackageJson>): Map<string, string> {
  const all = typeof bin === 'string' ? [[name.replace(/^@.*\//, ''), bin] as const] : Object.entries(bin);
  return new Map(all.map(([program, file]) => [program, posix.normalize(file)]));
}

/** `file` is relative to the installed folder. npm makes a package's programs executable, but some lack a shebang line. */
async function commandFor({ files }: InstallJails, file: string): Promise<string[]> {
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
  installJails: InstallJails,
  { name, version = 'latest', bin }: PackageSource,
): Promise<Installed> {
  const tools = await npmTools(installJails);
  const { files } = installJails;
  await writeFile(join(files.root, 'package.json'), '{ "private": true }\n');
  await installJails.run(
    `Installing ${name}`,
    ['npm', 'install', ...FLAGS, '--save-exact', '--', `${name}@${version}`],
    tools,
  );

  const folder = `node_modules/${name}`;
  const manifest = await readJson(installJails, `${folder}/package.json`, PackageJson);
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
  const command =
    program === undefined ? ['node', posix.join(APP, path)] : await commandFor(installJails, path);
  const { packages } = await readJson(installJails, 'package-lock.json', Lock);
  return {
    recipe: recipeOf(command, folder),
    package: { type: 'npm', name, version: manifest.version, digest: packages[folder]?.integrity },
    description: manifest.description,
  };
}

/** Takes out of package.json what Berth supplies and npm could not find: the kit, and a workspace's zod. */
async function dropSuppliedDependencies(installJails: InstallJails): Promise<void> {
  const manifest = await readJson(installJails, 'package.json', z.record(z.string(), z.unknown()));
  const isSupplied = ([name, range]: [string, string]) =>
    KIT_NAMES.includes(name) || (name === 'zod' && /^(catalog|workspace):/.test(range));
  for (const field of Object.keys(manifest).filter((key) =>
    /^(d|devD|peerD|optionalD)ependencies$/.test(key),
  ))
    manifest[field] = Object.fromEntries(
      Object.entries(names.parse(manifest[field])).filter((each) => !isSupplied(each)),
    );
  // None of the tenant's code has run yet, so this path cannot be a symbolic link.
  await writeFile(join(installJails.files.root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

export async function installNodeProject(
  installJails: InstallJails,
  { files: sources, entry, command }: Source,
): Promise<Installed> {
  const tools = await npmTools(installJails);
  const { files } = installJails;
  const manifest = await readJson(installJails, 'package.json', PackageJson);
  const code = Object.entries(sources).filter(([path]) => /\.[cm]?[jt]sx?$/.test(path));
  const imports = (name: string) =>
    importsPackage(
      code.map(([, text]) => text),
      name,
    );
  const isKit = !command && usesKit(sources);
  if (isKit && (await files.has('package.json'))) await dropSuppliedDependencies(installJails);
  const supplied = SUPPLIED.filter(
    (name) => imports(name) && !manifest.dependencies[name] && !manifest.devDependencies[name],
  ).filter((name) => !(isKit && name === 'zod'));
  if (supplied.length > 0 || (await files.has('package.json')))
    await installJails.run(
      'npm install',
      ['npm', 'install', ...FLAGS, '--include=dev', '--', ...supplied],
      tools,
    );
  // A kit server starts from its source, as in an isolate. Its build would not find the kit.
  if (manifest.scripts.build && !isKit)
    await installJails.run('npm run build', ['npm', 'run', 'build'], tools);
  if (command) return { recipe: recipeOf(command, '') };

  const declared = [...programsOf(manifest).values(), ...(manifest.main ? [manifest.main] : [])];
  const only = code.length === 1 ? code.map(([path]) => path) : [];
  for (const file of entry
    ? [entry]
    : [...(isKit ? KIT_ENTRIES : []), ...declared, ...USUAL_ENTRIES, ...only]) {
    if (!(await files.isFile(file))) continue;
    if (isKit) {
      const module = await compileKitServer(installJails, file, Object.keys(sources), tools);
      return { recipe: { ...recipeOf([posix.join(APP, module)], ''), isKit } };
    }
    const script = /\.[cm]?tsx?$/.test(file) ? await compile(installJails, file, tools) : file;
    return { recipe: recipeOf(['node', '--enable-source-maps', posix.join(APP, script)], '') };
  }
  if (manifest.scripts.start && !entry && !isKit)
    return { recipe: recipeOf(['npm', '--prefix', APP, '--silent', 'start'], '') };
  throw installFailed(
    'Found no file to start in this Node project. Name it with `entry`, or give `command`.',
  );
}
