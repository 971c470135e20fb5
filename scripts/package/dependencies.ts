/**
 * `node scripts/package/dependencies.ts [--write]`: checks, or rewrites, the root's dependencies.
 * npm installs only those, so they must be what the shipped workspaces use, at the versions that were tested.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, ROOT, shippedWorkspaces } from './workspaces.ts';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const wanted = new Map<string, string>();
for (const { directory, dependencies = {} } of shippedWorkspaces()) {
  for (const name of Object.keys(dependencies)) {
    if (/^@(berth|types)\//.test(name)) continue;
    const { version } = readManifest(join(directory, 'node_modules', name));
    const other = wanted.get(name) ?? version;
    if (other !== version)
      fail(`The package can hold one ${name}, but workspaces use ${other} and ${version}. Choose one.`);
    wanted.set(name, version);
  }
}

const root = readManifest(ROOT);
if (process.argv.includes('--write')) {
  const dependencies = Object.fromEntries([...wanted].sort(([a], [b]) => (a < b ? -1 : 1)));
  writeFileSync(join(ROOT, 'package.json'), `${JSON.stringify({ ...root, dependencies }, null, 2)}\n`);
} else {
  const listed = root.dependencies ?? {};
  const drifted = [...new Set([...wanted.keys(), ...Object.keys(listed)])].filter(
    (name) => listed[name] !== wanted.get(name),
  );
  if (drifted.length > 0)
    fail(
      `package.json differs from the workspaces on ${drifted.join(', ')}. Run \`npm run dependencies:sync\`.`,
    );
}
