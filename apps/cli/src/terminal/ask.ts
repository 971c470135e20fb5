import { EXIT } from '../errors.ts';

/** On standard error, like all but a command's result. Ctrl-C ends the process. */
export async function ask(kind: 'input' | 'password', question: { message: string; mask?: boolean }) {
  const { default: prompt } = await (kind === 'input'
    ? import('@inquirer/input')
    : import('@inquirer/password'));
  return await prompt(question, { output: process.stderr }).catch(() => process.exit(EXIT.interrupted));
}
