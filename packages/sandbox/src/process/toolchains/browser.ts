import { existsSync } from 'node:fs';
import { type Layout, link, readOnly, text } from '../layout.ts';

/** Where Chrome is installed, and so where browser libraries look for it. */
const CHROME_FOLDER = '/opt/google/chrome';
const CHROME = `${CHROME_FOLDER}/chrome`;
const MOVED = '/opt/chrome';
const CHROMIUMS = ['/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/chromium-headless-shell'];

/** The host's Chrome or Chromium, if it has one. Its own sandbox needs namespaces that a jail forbids, so that is turned off. */
export function browserLayout(): Layout {
  const hasChrome = existsSync(CHROME);
  const program = hasChrome ? `${MOVED}/chrome` : CHROMIUMS.find((path) => existsSync(path));
  if (!program) return { mounts: [] };
  return {
    mounts: [
      ...(hasChrome ? [readOnly(CHROME_FOLDER, MOVED)] : []),
      text(CHROME, `#!/bin/sh\nexec ${program} --no-sandbox --headless "$@"\n`),
      link(`${CHROME_FOLDER}/google-chrome`, CHROME),
    ],
    path: [CHROME_FOLDER],
    env: { CHROME_PATH: CHROME, PUPPETEER_EXECUTABLE_PATH: CHROME },
  };
}
