import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import open from 'open';
import { Api, ApiError } from '../api/client.ts';
import { CliError } from '../errors.ts';
import { note } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';

const POLL_MS = 1000;
/** Enough to ride out a restart of the platform, whose stop alone may take half a minute. */
const MOST_MISSES = 180;

async function collect(api: Api, secret: string): Promise<string> {
  for (let misses = 0; ; await sleep(POLL_MS)) {
    try {
      const { token } = await api.send('POST /v1/cli-logins/collect', { body: { secret } });
      if (token) return token;
      misses = 0;
    } catch (error) {
      if (error instanceof ApiError && error.code === 'link_expired')
        throw new CliError(
          'The login was refused, or not approved in time. Run `berth login` again.',
          error.code,
        );
      if ((error instanceof ApiError && error.problem.status < 500) || ++misses > MOST_MISSES) throw error;
    }
  }
}

/** Resolves to a token that acts as whoever approves. The browser may be on any machine. */
export async function tokenFromBrowser(platform: string, opensBrowser: boolean): Promise<string> {
  const api = new Api(platform);
  const { code, url, secret } = await api.send('POST /v1/cli-logins', {
    body: { name: hostname() || 'unnamed' },
  });
  note('Approve this login in a browser:', '', `  ${url}`, '', `The page must show the code ${code}.`);
  // The link is the platform's word, and the system would open a file or an app as readily.
  if (opensBrowser && /^https?:\/\//.test(url))
    await open(url).catch(() => note('No browser could be started. Open the link yourself.'));
  return await step('Waiting for your approval', () => collect(api, secret));
}
