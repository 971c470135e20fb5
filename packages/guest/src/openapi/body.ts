import type { PlannedBody } from '@berth/contracts';
import { type Arguments, headerText, type Written, written } from './media.ts';
import { textOf } from './spelling.ts';

function requireAll(needs: string[], given: Arguments, when: string): void {
  const missing = needs.filter((argument) => !given.has(argument));
  if (missing.length > 0) throw new Error(`${missing.join(', ')}: must be given ${when}.`);
}

function valueOf({ from, required, needs, subtypes }: PlannedBody, given: Arguments): unknown {
  // The argument of a required body is optional only where an empty object will do.
  if (typeof from === 'string') return given.has(from) ? given.get(from) : required ? {} : undefined;
  const present = from.filter(([, argument]) => given.has(argument));
  if (present.length === 0 && !required) return undefined;
  requireAll(needs, given, `along with ${present[0]?.[1]}`);
  if (subtypes && given.has(subtypes.argument)) {
    const chosen = textOf(given.get(subtypes.argument));
    requireAll(new Map(subtypes.needs).get(chosen) ?? [], given, `when ${subtypes.argument} is ${chosen}`);
  }
  return Object.fromEntries(present.map(([property, argument]) => [property, given.get(argument)]));
}

/** Undefined if there is none to send. */
export function bodyOf(plan: PlannedBody, given: Arguments): Written | undefined {
  const value = valueOf(plan, given);
  if (value === undefined) return undefined;
  const body = written('body', value, plan, given);
  const { typeFrom } = plan;
  return typeFrom !== undefined && given.has(typeFrom)
    ? { ...body, contentType: headerText(typeFrom, textOf(given.get(typeFrom))) }
    : body;
}
