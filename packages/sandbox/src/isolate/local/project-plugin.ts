import type { OnResolveArgs, OnResolveResult, Plugin } from 'esbuild';
import { codeLoader, dataLoader } from '../../javascript/loaders.ts';
import { GENERATED, generated, loadGenerated } from '../bundler/generated-modules.ts';
import { asksWhereItIs, locate } from '../../javascript/module-location.ts';
import { addonModule, type Obstacles, throwingModule } from '../bundler/obstacles.ts';
import {
  builtinName,
  isKit,
  isReflectionPolyfill,
  isSupplied,
  packageOf,
} from '../../javascript/specifiers.ts';
import { shakeableZodImports } from '../bundler/zod-imports.ts';
import { isEnvFile, readText, uploadPath } from './project.ts';

/** Addons, and the packages whose only job is to find one on disk. */
const ADDON = /\.node$|^(bindings|node-gyp-build(-optional-packages)?|(@mapbox\/)?node-pre-gyp)$/;
const BARE = /^(?![./]|[a-zA-Z]:)/;
const RESOLVING = Symbol('resolving');

export interface Findings {
  obstacles: Obstacles;
  inputs: Set<string>;
  /** The files that use their own location, most often to read their package.json. */
  located: Set<string>;
  usesKit: boolean;
}

/** The platform's bundler sees only `import` statements in what we send it, so a `require` becomes one. */
const leftToPlatform = ({ path, kind }: OnResolveArgs): OnResolveResult =>
  kind === 'require-call'
    ? generated(path, `export * from ${JSON.stringify(path)};`)
    : { path, external: true };

/** Reads a project from the author's own disk. None of its code runs. */
export function projectPlugin(root: string, entry: string, findings: Findings): Plugin {
  const { obstacles, inputs, located } = findings;
  return {
    name: 'project',
    setup(build) {
      build.onResolve({ filter: /.*/, namespace: GENERATED }, ({ path }) => ({ path, external: true }));
      loadGenerated(build);

      build.onResolve({ filter: /.*/, namespace: 'file' }, async (request) => {
        const { path, kind } = request;
        if (request.pluginData === RESOLVING || kind === 'entry-point') return undefined;
        const importer = uploadPath(root, request.importer);
        const builtin = builtinName(path);
        if (builtin) {
          obstacles.sawImport(builtin, importer);
          return { path, external: true };
        }
        if (ADDON.test(path) && !(await isScript(request))) {
          obstacles.sawAddon(importer);
          return generated(`addon of ${importer}`, addonModule(importer));
        }
        findings.usesKit ||= isKit(path);
        if (isKit(path)) return leftToPlatform(request);
        if (!BARE.test(path)) return undefined;

        const { errors } = await resolve(request);
        if (errors.length === 0) return undefined;
        if (isSupplied(path) || isReflectionPolyfill(path)) return leftToPlatform(request);
        // As in Node, a package may name an optional dependency that it never goes on to load.
        if (packageOf(importer) && kind !== 'import-statement')
          return generated(`missing ${path}`, throwingModule(`Cannot find module '${path}'`));
        // esbuild accepts an unresolved `require` or `import()` inside a `try`.
        if (kind !== 'import-statement') return undefined;
        return {
          errors: [{ text: `Cannot find "${path}". Install the project's dependencies, then try again.` }],
        };
      });

      const resolve = ({ path, kind, importer, resolveDir }: OnResolveArgs) =>
        build.resolve(path, { kind, importer, resolveDir, pluginData: RESOLVING });
      /** `./stream.node` may be short for `./stream.node.js`. */
      const isScript = async (request: OnResolveArgs) =>
        request.path.endsWith('.node') && codeLoader((await resolve(request)).path, false) !== undefined;

      build.onLoad({ filter: /.*/, namespace: 'file' }, async ({ path: file }) => {
        const path = uploadPath(root, file);
        if (isEnvFile(path) && !codeLoader(path, false))
          return { errors: [{ text: `${path} is never uploaded. Pass its values as variables.` }] };
        inputs.add(file);
        const text = await readText(file);
        const loader = codeLoader(path, file === entry);
        if (!loader) return { loader: dataLoader(path), contents: text };
        obstacles.sawSource(path, text);
        if (asksWhereItIs(text)) located.add(file);
        return { loader, contents: locate(await shakeableZodImports(text), path, file === entry) };
      });
    },
  };
}
