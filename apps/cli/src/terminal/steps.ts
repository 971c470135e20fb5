import yoctoSpinner from 'yocto-spinner';
import { note, sanitize } from './output.ts';

/** Takes the spinner away while something else has the terminal. */
export type Pause = <T>(work: () => Promise<T>) => Promise<T>;

/** Shows that slow work is under way: a spinner on a terminal, and plain lines elsewhere. */
export async function step<T>(
  title: string,
  work: (update: (text: string) => void, pause: Pause) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || process.env.CI) {
    note(`${title}...`);
    return await work(note, (other) => other());
  }
  const spinner = yoctoSpinner({ text: title, handleSignals: process.listenerCount('SIGINT') === 0 }).start();
  try {
    return await work(
      (text) => (spinner.text = `${title}: ${sanitize(text)}`),
      (other) => {
        spinner.stop();
        return other().finally(() => spinner.start());
      },
    );
  } finally {
    spinner.stop();
  }
}
