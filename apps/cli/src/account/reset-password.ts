import { readSettings } from '@berth/contracts';
import { localUrlOf } from '@berth/node/addresses';
import { adminTokenFile } from '@berth/node/keys';
import { Api } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { localTime, note, report } from '../terminal/output.ts';
import { readTextFile } from '../text-file.ts';
import { checkedToken, fromEnvironment, isLoopback } from './credentials.ts';
import { openApi } from './accessible-projects.ts';
import { readLogin } from './saved-login.ts';

/** The host's own token wins over a saved login: an operator who is locked out may be logged in as anyone. */
function operatorApi(): Api {
  const given = fromEnvironment(process.env);
  if (given.token) return openApi();
  const settings = readSettings(
    Object.fromEntries(
      Object.entries(process.env).filter(([name]) => /^BERTH_(?!DIRECT_DATABASE_URL)/.test(name)),
    ),
  );
  const file = adminTokenFile(settings.dataDir);
  const token = settings.adminToken ?? readTextFile(file);
  // That token goes to no other host.
  const isHere = !given.url || given.url === settings.publicUrl || isLoopback(given.url);
  if (token && isHere) {
    const source = settings.adminToken ? 'BERTH_ADMIN_TOKEN' : file;
    note(`Using the operator's token from ${source}.`);
    return new Api(given.url ?? localUrlOf(settings), checkedToken(token, source));
  }
  if (!isHere || readLogin()) return openApi();
  throw new CliError(
    `There is no ${file}. Run this where Berth was started, set BERTH_DATA_DIR or BERTH_ADMIN_TOKEN, or log in as an operator.`,
    'unauthenticated',
  );
}

export async function resetPassword(email: string, options: JsonOption): Promise<void> {
  const link = await operatorApi().send('POST /v1/password-reset/links', { body: { email } });
  note(
    `Whoever opens this link chooses the password of ${email}. It works once, until ${localTime(link.expires_at)}.`,
  );
  report(options, link, link.url);
}
