/** Builds the guest and the kit, which every sandbox gets beside its server, a script that some servers get, and our own servers. */
import { writeFile } from 'node:fs/promises';
import { MODULES } from '@berth/contracts/wire-names';
import * as kit from '@berth/mcp';
import { build, type BuildOptions } from 'esbuild';

const common = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'es2024',
  minifyWhitespace: true,
  logLevel: 'warning',
} satisfies BuildOptions;

await build({
  ...common,
  stdin: { contents: `export * from '@berth/mcp'; export * from '@berth/mcp/runtime';`, resolveDir: '.' },
  outfile: `dist/${MODULES.kit}`,
});
await build({
  ...common,
  entryPoints: ['src/main.ts'],
  outfile: `dist/${MODULES.guest}`,
  // The guest and the server must share one copy of the kit, which keeps the registrations.
  alias: { '@berth/mcp/runtime': MODULES.kit },
  external: [MODULES.kit, 'cloudflare:*'],
});
await build({
  ...common,
  entryPoints: ['src/process/main.ts'],
  outfile: 'dist/berth-process.js',
  plugins: [
    {
      name: 'kit beside it',
      setup: (plugin) =>
        plugin.onResolve({ filter: /^@berth\/mcp\/runtime$/ }, () => ({
          path: `./${MODULES.kit}`,
          external: true,
        })),
    },
  ],
});
await build({
  ...common,
  entryPoints: ['src/older-zod.ts'],
  outfile: 'dist/older-zod.js',
  // It is appended to a server's bundle, so must declare no name.
  format: 'iife',
  minify: true,
});
// A worker bundles each as it would an upload.
await build({
  ...common,
  entryPoints: { 'input-checker': 'src/input-checker.ts', 'script-runner': 'src/scripts/runner.ts' },
  outdir: 'dist',
  external: ['@berth/mcp', 'zod'],
});
// The gateway uploads it beside the plan of an OpenAPI document.
await build({
  ...common,
  entryPoints: ['src/openapi/interpreter.ts'],
  outfile: 'dist/openapi.js',
  external: ['@berth/mcp'],
});
// Lets the bundler report a name that the kit does not export at its line.
await writeFile('dist/kit-exports.json', JSON.stringify(Object.keys(kit)));
