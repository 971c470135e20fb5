import { CliError, EXIT } from '../errors.ts';
import type { YesOption } from '../options.ts';
import { note } from './output.ts';

/** For what cannot be undone. A name has to be typed, since "y" is typed without reading. */
export async function confirmLoss(name: string, loss: string, { yes }: YesOption): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new CliError(`${loss} Add --yes to go ahead.`);
  note(loss);
  const { default: input } = await import('@inquirer/input');
  const typed = await input({ message: `Type ${name} to confirm` }, { output: process.stderr }).catch(() =>
    process.exit(EXIT.interrupted),
  );
  if (typed.trim() !== name) throw new CliError(`That is not "${name}", so nothing was deleted.`);
}
