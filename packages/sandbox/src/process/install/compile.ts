/** Compiles a project's own code in a jail. Its packages stay where they are, so those with native code or files of their own work. */
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { codeLoader } from '../../javascript/loaders.ts';
import { asksWhereItIs, HERE, locate, LOCATION_DEFINES } from '../../javascript/module-location.ts';
import { readOnly, text } from '../layout.ts';
import { APP } from '../program.ts';
import type { Mount } from '../supervisor/messages.ts';
import type { Tools, InstallJails } from './install-jails.ts';

const ESBUILD = '/opt/esbuild';
const OPTIONS = [
  '--bundle',
  '--packages=external',
  '--platform=node',
  '--format=esm',
  '--target=es2022',
  '--keep-names',
  '--sourcemap',
];
const REQUIRE = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";

interface Extras {
  options?: string[];
  banner?: string;
  mounts?: Mount[];
}

/** Resolves to the path of the module that it made. */
export async function compile(
  installJails: InstallJails,
  entry: string,
  tools: Tools,
  { options = [], banner = '', mounts = [] }: Extras = {},
): Promise<string> {
  const esbuild = createRequire(import.meta.resolve('esbuild')).resolve(
    `@esbuild/linux-${process.arch}/bin/esbuild`,
  );
  const output = `${entry}.mjs`;
  await installJails.run(
    `Compiling ${entry}`,
    [ESBUILD, `./${entry}`, ...OPTIONS, ...options, `--banner:js=${REQUIRE}${banner}`, `--outfile=${output}`],
    { ...tools, over: [readOnly(esbuild, ESBUILD), ...mounts] },
  );
  return output;
}

/** Compiles as for an isolate: each module keeps its own location, and non-code files import as text. */
export async function compileKitServer(
  installJails: InstallJails,
  entry: string,
  paths: string[],
  tools: Tools,
): Promise<string> {
  const mounts: Mount[] = [];
  const loaders = new Set<string>();
  for (const path of paths) {
    const extension = posix.extname(path);
    if (codeLoader(path, false)) {
      const source = (await installJails.files.text(path)) ?? '';
      if (asksWhereItIs(source))
        mounts.push(text(`${APP}/${path}`, locate(source, path, path === entry, APP)));
    } else if (/^\.(?!json$)\w+$/.test(extension)) loaders.add(`--loader:${extension}=text`);
  }
  const defines = Object.entries(LOCATION_DEFINES).map(([name, value]) => `--define:${name}=${value}`);
  return await compile(installJails, entry, tools, {
    // Registering a server is a side effect, whatever package.json says.
    options: ['--ignore-annotations', ...defines, ...loaders],
    // For modules that an install script made.
    banner: `globalThis.${HERE} = import.meta;`,
    mounts,
  });
}
