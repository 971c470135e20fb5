import { shortened, someOf } from './values.ts';

export class BadDocument extends Error {}

/** The operation gets no tool. The message follows "is left out:". */
export class Unsupported extends Error {}

/** Says how an operation's tool departs from the document. */
export type Warn = (message: string) => void;

/** Gives one warning for each message, however many operations it concerns. */
export class Warnings {
  readonly #routes = new Map<string, Set<string>>();

  add(route: string, message: string): void {
    this.#routes.set(message, (this.#routes.get(message) ?? new Set<string>()).add(route));
  }

  get all(): string[] {
    return Array.from(this.#routes, ([message, routes]) =>
      shortened(`${someOf([...routes], 3)}: ${message}.`, 800),
    );
  }
}
