import { posix } from 'node:path';
import { BerthError, type PackageSource, type Source } from '@berth/contracts';
import { parse as parseIni } from 'ini';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { APP, HOME, type Recipe } from '../program.ts';
import { findPython, type Python, UV, uvLayout } from '../toolchains/python.ts';
import { chooseProgram } from './choose-program.ts';
import { pythonRegistries } from './registries.ts';
import { type Installed, installFailed, type Tools, type InstallJails } from './install-jails.ts';

const VENV = `${APP}/.venv`;
const PYTHON = `${VENV}/bin/python`;
/** Kept outside the versioned `lib/python3.x`, so that files a server writes there survive a Python upgrade. */
const PACKAGES = 'site-packages';
const USUAL_ENTRIES = ['server.py', 'main.py', 'app.py', '__main__.py', 'src/server.py', 'src/main.py'];
const INLINE_METADATA = /^# \/\/\/ script\r?$([^]*?)^# \/\/\/\r?$/m;
/** How uv says that a package needs a newer Python. */
const NEEDS_PYTHON = /does\s+not\s+satisfy\s+Python\s*>=\s*(3\.\d+)/;

const Requirements = z.object({
  dependencies: z.array(z.string()).default([]),
  'requires-python': z.string().default(''),
});
const Pyproject = z.object({
  project: Requirements.extend({
    name: z.string(),
    scripts: z.record(z.string(), z.string()).default({}),
  }).optional(),
  'build-system': z.unknown().optional(),
});

function readToml<T>(file: string, text: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(parseToml(text.replace(/^\uFEFF/, '')));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw installFailed(`${file} cannot be read: ${cause.slice(0, 500)}`);
  }
}

const minorOf = (release: string) => Number(release.split('.')[1]);

class Venv {
  private constructor(
    private readonly installJails: InstallJails,
    private readonly python: Python,
    private readonly tools: Tools,
  ) {}

  /** Runs `fill` on the machine's Python, or on a newer one if the project or one of its packages asks for that. */
  static async make(
    installJails: InstallJails,
    requiresPython: string,
    fill: (venv: Venv) => Promise<void>,
  ): Promise<Venv> {
    const usual = await findPython(undefined, installJails.progress);
    const attempt = async (least = usual.release) => {
      const python =
        minorOf(least) > minorOf(usual.release) ? await findPython(least, installJails.progress) : usual;
      const env = {
        VIRTUAL_ENV: VENV,
        UV_PYTHON: PYTHON,
        UV_PYTHON_DOWNLOADS: 'never',
        UV_LINK_MODE: 'copy',
        UV_COMPILE_BYTECODE: '1',
        // Hash-based .pyc files ignore timestamps, so installs are reproducible and stay valid after a restore.
        PYC_INVALIDATION_MODE: 'UNCHECKED_HASH',
      };
      const layouts = [python, { ...(await uvLayout(installJails.progress)), env }];
      const venv = new Venv(installJails, python, {
        registries: await pythonRegistries(installJails.options),
        layouts,
      });
      await venv.#create();
      await fill(venv);
      await venv.#movePackages();
      return venv;
    };
    return await attempt(/[>~=]=\s*(3\.\d+)/.exec(requiresPython)?.[1]).catch((error: unknown) => {
      const least = error instanceof BerthError && NEEDS_PYTHON.exec(error.message)?.[1];
      return least ? attempt(least) : Promise.reject(error);
    });
  }

  install(what: string, ...args: string[]): Promise<void> {
    return this.uv(`Installing ${what}`, 'pip', 'install', ...args);
  }

  uv(what: string, ...args: string[]): Promise<void> {
    return this.installJails.run(what, [UV, ...args], this.tools);
  }

  recipe(command: string[], ownFolders: string[]): Recipe {
    // Compiled files would be written into every caller's volume, and hide those of later versions.
    const env = { VIRTUAL_ENV: VENV, PYTHONDONTWRITEBYTECODE: '1' };
    return { isImage: false, python: this.python.release, command, cwd: HOME, env, ownFolders };
  }

  #create(): Promise<void> {
    const { program, release } = this.python;
    return this.uv(
      `Setting up Python ${release}`,
      'venv',
      '--quiet',
      '--clear',
      '--no-project',
      '--python',
      program,
      VENV,
    );
  }

  #movePackages(): Promise<void> {
    const usual = `${VENV}/lib/python${this.python.release}/${PACKAGES}`;
    const script = `rm -rf ${PACKAGES} && mv ${usual} ${PACKAGES} && ln -s ${APP}/${PACKAGES} ${usual}`;
    return this.installJails.run('Finishing the install', ['sh', '-c', script], this.tools);
  }
}

const plainName = (name: string) => name.replace(/[-_.]+/g, '_').toLowerCase();

export async function installPythonPackage(
  installJails: InstallJails,
  { name: given, version, bin }: PackageSource,
): Promise<Installed> {
  const { files } = installJails;
  const name = given.replace(/\[.*/, '');
  const range = version === undefined || version === 'latest' ? '' : version.replace(/^(?=\w)/, '==');
  const venv = await Venv.make(installJails, '', (each) => each.install(name, '--', given + range));

  const found = (await files.list(PACKAGES)).map((folder) => /^(.+)-([^-]+)\.dist-info$/.exec(folder));
  const [info, , exact = ''] =
    found.find((match) => match && plainName(match[1] ?? '') === plainName(name)) ?? [];
  const entryPoints = parseIni((await files.text(`${PACKAGES}/${info}/entry_points.txt`)) ?? '');
  const paths = ((await files.text(`${PACKAGES}/${info}/RECORD`)) ?? '')
    .split('\n')
    .map((line) => line.split(',')[0] ?? '');
  // Compiled servers are published with a program, and no entry point.
  const shipped = paths.flatMap((path) => /^\.\.\/.*\bbin\/([^/]+)$/.exec(path)?.[1] ?? []);
  const programs = [...new Set([...Object.keys((entryPoints.console_scripts ?? {}) as object), ...shipped])];
  const modules = paths.flatMap((path) => /^(\w+)\/__main__\.py$/.exec(path)?.[1] ?? []);
  const program =
    bin !== undefined && modules.includes(bin) && !programs.includes(bin)
      ? undefined
      : chooseProgram(programs, name, bin);
  const module = program === undefined ? chooseProgram(modules, name, bin) : undefined;
  if (!(program ?? module))
    throw installFailed(`${name} has no program to start, and no module with a __main__.py.`);
  const metadata = (await files.text(`${PACKAGES}/${info}/METADATA`)) ?? '';
  const own = new Set(paths.flatMap((path) => /^(?!__pycache__)\w+(?=\/)/.exec(path)?.[0] ?? []));
  return {
    recipe: venv.recipe(
      module ? [PYTHON, '-m', module] : [`${VENV}/bin/${program}`],
      [...own].map((folder) => `${APP}/${PACKAGES}/${folder}`),
    ),
    package: { type: 'pypi', name: given, version: exact },
    description: /^Summary: (?!UNKNOWN)(.+)/m.exec(metadata)?.[1],
  };
}

export async function installPythonProject(
  installJails: InstallJails,
  { files, entry, command }: Source,
): Promise<Installed> {
  const scripts = Object.keys(files).filter((path) => path.endsWith('.py'));
  const script =
    entry ??
    command?.find((part) => scripts.includes(posix.normalize(part))) ??
    USUAL_ENTRIES.find((path) => scripts.includes(path)) ??
    (scripts.length === 1 ? scripts[0] : undefined);
  const source = (script && (await installJails.files.text(script))) ?? '';
  const block = INLINE_METADATA.exec(source)?.[1]?.replace(/^# ?/gm, '');
  const inline =
    block === undefined ? undefined : readToml(`The script block of ${script}`, block, Requirements);
  const { project, 'build-system': builds } = readToml(
    'pyproject.toml',
    files['pyproject.toml'] ?? '',
    Pyproject,
  );
  const program =
    entry || command
      ? undefined
      : project && chooseProgram(Object.keys(project.scripts), project.name, undefined);
  if (!(command ?? program ?? script))
    throw installFailed(
      `Found no file to start in this Python project: it has none of ${USUAL_ENTRIES.join(', ')}. Name one with \`entry\`, or give \`command\`.`,
    );

  const requiresPython = (inline ?? project)?.['requires-python'] ?? '';
  const venv = await Venv.make(installJails, requiresPython, async (each) => {
    if (project && 'uv.lock' in files) {
      // The lock file names its author's index. Only its versions are used, so packages come from Berth's index.
      const locked = `${HOME}/locked.txt`;
      await each.uv(
        'Reading uv.lock',
        'export',
        '--quiet',
        '--frozen',
        '--no-dev',
        '--no-emit-project',
        '--no-hashes',
        '-o',
        locked,
      );
      await each.install('uv.lock', '-r', locked);
    } else if (project) await each.install('pyproject.toml', '-r', 'pyproject.toml');
    if ('requirements.txt' in files) await each.install('requirements.txt', '-r', 'requirements.txt');
    if (inline?.dependencies.length)
      await each.install(`the dependencies of ${script}`, '--', ...inline.dependencies);
    // Without its own build, a project's programs do not exist, and its files cannot import each other by its name.
    if (program || builds) await each.install('the project', '--editable', APP);
  });
  if (command ?? program) return { recipe: venv.recipe(command ?? [`${VENV}/bin/${program}`], [APP]) };
  // A FastMCP file with no `run` call or main block is meant for the library's own runner.
  const library = /\.run\w*\(|__main__/.test(source)
    ? undefined
    : /^from (fastmcp|mcp)\b.*\b(FastMCP|MCPServer)\b/m.exec(source)?.[1];
  const path = posix.join(APP, script ?? '');
  return { recipe: venv.recipe(library ? [`${VENV}/bin/${library}`, 'run', path] : [PYTHON, path], [APP]) };
}
