import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writePrivateFile } from '@berth/node/private-file';
import { z } from 'zod';
import { CliError } from '../errors.ts';
import { readTextFile } from '../text-file.ts';

const SavedLogin = z.object({
  url: z.url(),
  token: z.string(),
  project: z.string().optional(),
  /** The token was made for this file alone, so it can be ended along with it. */
  through_browser: z.boolean().optional(),
});
export type SavedLogin = z.infer<typeof SavedLogin>;

export const loginFile = () =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'berth', 'login.json');

export function readLogin(): SavedLogin | undefined {
  const text = readTextFile(loginFile());
  try {
    return text === undefined ? undefined : SavedLogin.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the token.
    throw new CliError(`${loginFile()} is damaged. Run \`berth logout\`, then \`berth login\`.`);
  }
}

export const saveLogin = (login: SavedLogin) =>
  writePrivateFile(loginFile(), `${JSON.stringify(login, null, 2)}\n`);

/** Resolves to whether there was one. */
export async function forgetLogin(): Promise<boolean> {
  const existed = existsSync(loginFile());
  await rm(loginFile(), { force: true });
  return existed;
}
