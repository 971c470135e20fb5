import { CliError } from '../errors.ts';
import type { YesOption } from '../options.ts';
import { ask } from './ask.ts';
import { note } from './output.ts';

/** For what cannot be undone. A name has to be typed, since "y" is typed without reading. */
export async function confirmLoss(name: string, loss: string, { yes }: YesOption): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new CliError(`${loss} Add --yes to go ahead.`);
  note(loss);
  const typed = await ask('input', { message: `Type ${name} to confirm` });
  if (typed.trim() !== name) throw new CliError(`That is not "${name}", so nothing was deleted.`);
}

/** For a plan that has just been shown. A script cannot answer, so without a terminal it goes ahead. */
export async function confirmPlan(question: string, { yes }: YesOption): Promise<void> {
  if (yes || !process.stdin.isTTY) return;
  const typed = await ask('input', { message: `${question} (y/N)` });
  if (!/^y(es)?$/i.test(typed.trim())) throw new CliError('Nothing was changed.');
}
