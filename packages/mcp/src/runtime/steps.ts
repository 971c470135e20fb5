import { AsyncLocalStorage } from 'node:async_hooks';
import type { Call } from '../host.ts';
import { type Awaitable, describeValue, messageOf } from '../values.ts';

const LONGEST_NAME = 200;

/** The step whose code is running. What it holds is skipped with it, so must not shift the count outside it. */
const enclosing = new AsyncLocalStorage<{ call: Call; path: string }>();
const countsByCall = new WeakMap<Call, Map<string, number>>();

export function enclosingStep(call: Call): string {
  const step = enclosing.getStore();
  return step?.call === call ? step.path : '';
}

/** Numbers a name from its second use in a call, so that a loop's turns are told apart. */
export function numbered(call: Call, kind: 'step' | 'question', name: string): string {
  const counts = countsByCall.get(call) ?? new Map<string, number>();
  const count = (counts.get(kind + name) ?? 0) + 1;
  countsByCall.set(call, counts.set(kind + name, count));
  return count === 1 ? name : `${name}#${count}`;
}

/** In a list, so that `undefined` is kept too. */
function asJson(name: string, value: unknown): string {
  try {
    return JSON.stringify(value === undefined ? [] : [value]);
  } catch (cause) {
    throw new TypeError(`The result of the step "${name}" cannot be stored as JSON: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** The result goes through JSON even the first time, so that no attempt sees another value than the rest. */
export async function runStep<T>(call: Call, name: string, work: () => Awaitable<T>): Promise<T> {
  if (typeof name !== 'string' || name === '' || name.length > LONGEST_NAME)
    throw new TypeError(
      `A step's name is a string of 1 to ${LONGEST_NAME} characters, not ${describeValue(name)}.`,
    );
  const path = numbered(call, 'step', enclosingStep(call) + name.replace(/[\\/#]/g, '\\$&'));
  let json = call.steps?.recall(path);
  if (json === undefined) {
    if (call.cancelled) call.signal.throwIfAborted();
    json = asJson(
      name,
      await call.span(`step ${name}`, {}, () => enclosing.run({ call, path: `${path}/` }, work)),
    );
    await call.steps?.remember(path, json);
  }
  return (JSON.parse(json) as [T])[0];
}
