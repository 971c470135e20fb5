import { basename } from 'node:path';

/**
 * To prepare a git clone, npm runs a second install, which inherits `--global`. That one replaces the
 * destination with a link to the temporary clone while the first is still unpacking into it. npm would
 * report success and leave a dangling link, and what it unpacks meanwhile can damage pnpm's store.
 */
export function refuseGlobalGitInstall(root) {
  const { npm_config_global, npm_config_location } = process.env;
  const isGlobal = npm_config_global === 'true' || npm_config_location === 'global';
  if (!isGlobal || !basename(root).startsWith('git-clone')) return;
  console.error(
    'npm cannot both build a package from git and install it globally. Pack it first:\n\n  npm pack <the git URL> && npm install --global ./berth-*.tgz\n',
  );
  process.exit(1);
}
