import { EXIT } from '../errors.ts';

export class Interrupted extends Error {}

interface Question {
  message: string;
  mask?: boolean;
  /** Returns what is wrong with an answer, which is then asked for again. */
  validate?: (text: string) => true | string;
}

/** On standard error, like all but a command's result. Ctrl-C rejects, for a caller that has to tidy up. */
export async function prompt(kind: 'input' | 'password', question: Question): Promise<string> {
  const { default: show } = await (kind === 'input'
    ? import('@inquirer/input')
    : import('@inquirer/password'));
  return await show(question, { output: process.stderr }).catch(() => Promise.reject(new Interrupted()));
}

/** Ctrl-C ends the process. */
export const ask = (kind: 'input' | 'password', question: Question) =>
  prompt(kind, question).catch(() => process.exit(EXIT.interrupted));
