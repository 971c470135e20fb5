import { MODULES } from '@berth/contracts';
import type { OnResolveResult, Plugin } from 'esbuild';
import { readGuestFile } from '../../javascript/guest-files.ts';
import { codeLoader, dataLoader } from '../../javascript/loaders.ts';
import { PREBUNDLED } from './esbuild-common.ts';
import { GENERATED, generated, loadGenerated } from './generated-modules.ts';
import { locate } from '../../javascript/module-location.ts';
import { addonModule, type Obstacles } from './obstacles.ts';
import { builtinName, isKit, isReflectionPolyfill, isSupplied } from '../../javascript/specifiers.ts';
import type { UploadedFiles } from './upload.ts';
import { shakeableZodImports } from './zod-imports.ts';

export const UPLOAD_NAMESPACE = 'upload';

export interface Findings {
  obstacles: Obstacles;
  /** The files that became modules. */
  imported: Set<string>;
}

const problem = (text: string): OnResolveResult => ({ errors: [{ text }] });

/** The guest replaces some of Node's modules, and `import` would bypass those and load workerd's own. */
const builtinModule = (name: string) =>
  generated(`node:${name}`, `module.exports = process.getBuiltinModule(${JSON.stringify(`node:${name}`)});`);

async function kitModule(): Promise<OnResolveResult> {
  const names = JSON.parse(await readGuestFile('kit-exports.json')) as string[];
  return generated('kit', `export { ${names.join()} } from '${MODULES.kit}';`);
}

/**
 * Answers every import that an upload makes, so that none falls through to the host's disk. Uploaded
 * files get no `resolveDir`, which also keeps esbuild from expanding `import('./' + name)` there.
 */
export function uploadPlugin(files: UploadedFiles, { obstacles, imported }: Findings): Plugin {
  return {
    name: 'upload',
    setup(build) {
      build.onResolve({ filter: /^berth:main$/ }, ({ kind }) =>
        kind === 'entry-point' ? generated('main', `export const load = () => import('entry');`) : undefined,
      );
      build.onResolve({ filter: /.*/, namespace: GENERATED }, ({ path }) =>
        path === MODULES.kit ? { path, external: true } : { path: files.entry, namespace: UPLOAD_NAMESPACE },
      );
      loadGenerated(build);

      // Imports of Node's modules from the packages that Berth supplies.
      build.onResolve({ filter: /^[a-z_:/0-9]+$/, namespace: 'file' }, ({ path }) => {
        const builtin = builtinName(path);
        return builtin ? builtinModule(builtin) : undefined;
      });

      build.onResolve({ filter: /.*/, namespace: UPLOAD_NAMESPACE }, async ({ path, importer, kind }) => {
        const isRelative = /^\.\.?(\/|$)/.test(path);
        const uploaded = isRelative ? files.resolve(path, importer) : undefined;
        if ((uploaded ?? path).endsWith('.node')) {
          obstacles.sawAddon(importer);
          return generated(`addon of ${importer}`, addonModule(importer));
        }
        if (uploaded) return { path: uploaded, namespace: UPLOAD_NAMESPACE };
        if (isRelative) return problem(`Cannot find "${path}" among the uploaded files.`);
        if (isKit(path)) return await kitModule();
        if (isReflectionPolyfill(path)) return generated('nothing', '');
        const builtin = builtinName(path);
        if (builtin) {
          // `berth deploy` has reported these already, and by the names of the original files.
          if (importer !== PREBUNDLED) obstacles.sawImport(builtin, importer);
          return builtinModule(builtin);
        }
        if (isSupplied(path)) {
          const found = await build.resolve(path, { kind, resolveDir: import.meta.dirname });
          if (found.errors.length === 0) return { path: found.path, sideEffects: found.sideEffects };
        }
        return problem(
          `Cannot import "${path}". An upload may import @berth/mcp, zod, the MCP SDKs, node:* and its own files; \`berth deploy\` bundles other packages for you.`,
        );
      });
      build.onLoad({ filter: /.*/, namespace: UPLOAD_NAMESPACE }, async ({ path }) => {
        imported.add(path);
        const text = files.read(path) ?? '';
        const isEntry = path === files.entry;
        const loader = codeLoader(path, isEntry);
        if (!loader) return { loader: dataLoader(path), contents: text };
        if (path === PREBUNDLED) return { loader, contents: text };
        obstacles.sawSource(path, text);
        return { loader, contents: locate(await shakeableZodImports(text), path, isEntry) };
      });
    },
  };
}
