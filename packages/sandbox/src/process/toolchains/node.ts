import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { isSystemPath, type Layout, link, readOnly } from '../layout.ts';

const NODE = '/opt/node';
const NPM = '/opt/npm';

function findNpm(prefix: string): string | undefined {
  const beside = join(prefix, 'lib/node_modules/npm');
  if (existsSync(beside)) return beside;
  const onPath = which.sync('npm', { nothrow: true });
  const folder = onPath && dirname(dirname(realpathSync(onPath)));
  return folder && existsSync(join(folder, 'bin/npm-cli.js')) ? folder : undefined;
}

/** The Node that runs Berth, with its npm, and with its headers for building addons. Global packages are left out. */
export function nodeLayout(): Layout & { hasNpm: boolean } {
  const node = realpathSync(process.execPath);
  const prefix = dirname(dirname(node));
  const [libraries, headers] = [join(prefix, 'lib'), join(prefix, 'include/node')];
  const needsLibraries = 'node_shared' in process.config.variables && process.config.variables.node_shared;
  const npm = findNpm(prefix);
  const layout: Layout = { mounts: [readOnly(node, `${NODE}/bin/node`)], path: [`${NODE}/bin`] };
  if (needsLibraries && !isSystemPath(libraries)) {
    layout.mounts.push(readOnly(libraries, `${NODE}/lib`));
    if (existsSync(join(libraries, 'node_modules')))
      layout.mounts.push({ type: 'empty', path: `${NODE}/lib/node_modules` });
  }
  if (existsSync(headers)) {
    layout.mounts.push(readOnly(headers, `${NODE}/include/node`));
    layout.env = { npm_package_config_node_gyp_nodedir: NODE };
  }
  if (npm) {
    const commands = ['npm', 'npx'].map((name) => link(`${NODE}/bin/${name}`, `${NPM}/bin/${name}-cli.js`));
    layout.mounts.push(readOnly(npm, NPM), ...commands);
  }
  return { ...layout, hasNpm: npm !== undefined };
}
