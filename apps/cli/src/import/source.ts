import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { type Config, readConfig, UnreadableFile } from '@berth/importer';
import { parseEnvFile } from '@berth/ui-shared/env-file';
import { CliError } from '../errors.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { readNamedInput, readTextFile } from '../text-file.ts';

/** The file's servers, or with `only` those of them. */
export async function openConfig(file: string, only: string[] = []): Promise<Config> {
  const { name: shown, text } = await readNamedInput(file);
  try {
    const { entries, dialect } = readConfig(text);
    const names = entries.map(({ name }) => name);
    const unknown = only.find((name) => !names.includes(name));
    if (unknown !== undefined)
      throw new CliError(`${shown} has no server "${unknown}". ${suggestion(unknown, names)}`, 'not_found');
    return { dialect, entries: entries.filter(({ name }) => only.length === 0 || only.includes(name)) };
  } catch (error) {
    throw error instanceof UnreadableFile ? new CliError(`${shown}: ${error.message}`) : error;
  }
}

/** Reads an `envFile`. A client's workspace is the folder above `.vscode` or `.cursor`. */
export function envFileReader(file: string) {
  const folder = dirname(resolve(file));
  const workspace = /^\.(vscode|cursor|roo|zed)$/.test(basename(folder)) ? dirname(folder) : folder;
  return (given: string) => {
    const path = given
      .replace(/^(~|\$\{(userHome|HOME)\})/, homedir)
      .replace('${workspaceFolder}', () => workspace)
      .replaceAll('\\', '/');
    const text = readTextFile(resolve(workspace, path));
    return text === undefined ? undefined : parseEnvFile(text).vars;
  };
}
