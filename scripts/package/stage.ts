/**
 * `node scripts/package/stage.ts`: copies the built workspaces to dist/node_modules, for `npm pack`.
 * There they find each other and their own files as in a checkout, and npm takes them for plain files.
 */
import { cpSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT, shippedWorkspaces } from './workspaces.ts';

/** Whatever this does not name is shipped, so that a new asset cannot be forgotten. */
const FOR_DEVELOPMENT =
  /^(src|test|scripts|node_modules|\..*|tsconfig\.json|vite\.config\.ts|[^/]+\.test\.ts)$|\.map$/;
/** `berth init` copies the kit's types into a project. */
const TYPED = '@berth/mcp';

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
for (const { name, directory } of shippedWorkspaces()) {
  cpSync(directory, join(ROOT, 'dist/node_modules', name), {
    recursive: true,
    filter: (path) =>
      !FOR_DEVELOPMENT.test(relative(directory, path)) && (name === TYPED || !path.endsWith('.d.ts')),
  });
}
