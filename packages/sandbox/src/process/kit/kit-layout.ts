import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { MODULES } from '@berth/contracts';
import { readGuestFile } from '../../javascript/guest-files.ts';
import { type Layout, readOnly, text } from '../layout.ts';

const FOLDER = '/opt/kit';
const GUEST = 'berth-process.js';

/**
 * Precedes a kit server's entry. The link moves to descriptor 3, which Node hides from children, so that nothing
 * the server or its programs read or print can disturb it.
 */
export const KIT_COMMAND = [
  '/bin/sh',
  '-c',
  `exec /opt/node/bin/node --enable-source-maps ${FOLDER}/${GUEST} "$@" 3<&0 </dev/null >&2`,
  'sh',
];

/** The guest, the kit and zod come from the running Berth, so stored versions get later releases' fixes. */
export async function kitLayout(): Promise<Layout> {
  const zod = dirname(createRequire(import.meta.url).resolve('zod/package.json'));
  const modules = [GUEST, MODULES.kit].map(async (name) =>
    text(`${FOLDER}/${name}`, await readGuestFile(name)),
  );
  return {
    mounts: [
      ...(await Promise.all(modules)),
      text(`${FOLDER}/package.json`, '{ "type": "module" }'),
      readOnly(zod, `${FOLDER}/node_modules/zod`),
    ],
    // The guest supplies zod to `import`. `NODE_PATH` supplies it to `require`.
    env: { NODE_PATH: `${FOLDER}/node_modules` },
  };
}
