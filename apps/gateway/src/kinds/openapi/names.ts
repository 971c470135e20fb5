import { hash } from 'node:crypto';
import anyAscii from 'any-ascii';
import { LONGEST_NAME, plainName } from '../../servers/plain-name.ts';

const words = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '_')
    .replace(/_{2,}/g, '_')
    .replace(/^_|_$/g, '');

export class UniqueNames {
  readonly #taken = new Set<string>();

  /** The first choice that is free, or else the last with a number. */
  take(...choices: string[]): string {
    let name = choices.find((choice) => !this.#taken.has(choice));
    for (let number = 2; name === undefined || this.#taken.has(name); number++)
      name = `${choices.at(-1)}_${number}`;
    this.#taken.add(name);
    return name;
  }
}

export interface Named {
  id: string | undefined;
  method: string;
  path: string;
}

const spelledOut = (text: string) => words(text.replace(/[\p{L}\p{N}]+/gu, anyAscii));

/** An id with no Latin letters transliterates badly, so the route is used instead. */
const wanted = ({ id = '', method, path }: Named) =>
  plainName(
    words(id) ? spelledOut(id) : spelledOut(`${method.toLowerCase()}_${path.replaceAll('{', 'by_')}`),
  );

/** Operations whose names collide each get a digest of their route, so that names do not depend on the document's order. */
export function withToolNames<T extends Named>(operations: T[]): (T & { name: string })[] {
  const byName = Map.groupBy(operations, wanted);
  const names = new UniqueNames();
  return operations.map((operation) => {
    const name = wanted(operation);
    const digest = hash('sha256', `${operation.method} ${operation.path}`).slice(0, 6);
    const own = byName.get(name)?.length === 1 ? name : `${name.slice(0, LONGEST_NAME - 10)}_${digest}`;
    return { ...operation, name: names.take(own) };
  });
}

const COMPARISONS: Record<string, string> = {
  '<': 'lt',
  '<=': 'lte',
  '>': 'gt',
  '>=': 'gte',
  '!': 'not',
  '!=': 'not',
  '<>': 'not',
};

/** Some clients refuse a tool with an argument such as `page[size]`, `$filter` or `Started<`. */
export function argumentName(name: string): string {
  if (/^(?!__proto__)[\w.-]{1,50}$/.test(name)) return name;
  const compared = name.replace(/(?<!<.+)(<>|[<>!]=?)(?=]?$)/, (marks) => `_${COMPARISONS[marks]}_`);
  return spelledOut(compared).slice(0, 50) || 'value';
}

/** It starts with the slug, so that a document cannot ask for another server's secret by naming a scheme after it. */
export const secretName = (slug: string, scheme: string) =>
  words(`${slug}_${scheme.replace(/([a-z])([A-Z])/g, '$1_$2')}`.replaceAll('-', '_'))
    .toUpperCase()
    .replace(/^(?=\d|BERTH_)/, 'API_')
    .slice(0, 128);
