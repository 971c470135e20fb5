import { fileURLToPath } from 'node:url';
import {
  CLIENT_NAMES,
  type ClientName,
  type ClientSetup,
  clientSetup,
  type Connection,
} from '@berth/ui-shared/client-setups';
import { CliError } from '../errors.ts';
import { suggestion } from '../terminal/suggestion.ts';

/** The words that start it, whatever the PATH. */
export const THIS_CLI = [process.execPath, fileURLToPath(new URL('../main.js', import.meta.url))];

/** "VS Code", "vs-code" and "vscode" are one client. */
export function clientNamed(given: string): ClientName {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
  const name = CLIENT_NAMES.find((known) => letters(known) === letters(given));
  if (name) return name;
  throw new CliError(`There is no client "${given}". ${suggestion(given, CLIENT_NAMES)}`);
}

export const setupFor = (client: ClientName, connection: Connection): ClientSetup =>
  clientSetup(client, connection, { platform: process.platform, berth: THIS_CLI });
