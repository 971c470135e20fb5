import type { PlannedBody, PlannedField } from '@berth/contracts';
import { isNested, joinPairs, pairsOf, spelled, textOf } from './spelling.ts';

export type Arguments = ReadonlyMap<string, unknown>;

const USUAL: PlannedField = { style: 'form', explode: true };

function bytesOf(name: string, value: unknown): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(textOf(value)), (character) => character.charCodeAt(0));
  } catch {
    throw new Error(`${name}: must be the file's bytes in base64.`);
  }
}

function valueOf({ from, required, needs }: PlannedBody, given: Arguments): unknown {
  if (typeof from === 'string') return given.get(from);
  const present = from.filter(([, argument]) => given.has(argument));
  if (present.length === 0 && !required) return undefined;
  const missing = needs.filter((argument) => !given.has(argument));
  if (missing.length > 0)
    throw new Error(`${missing.join(', ')}: must be given along with ${present[0]?.[1]}.`);
  return Object.fromEntries(present.map(([property, argument]) => [property, given.get(argument)]));
}

function addParts(form: FormData, name: string, value: unknown, field: PlannedField): void {
  const isJson = field.contentType?.includes('json');
  const type = field.contentType?.includes('*') ? undefined : field.contentType;
  if (value === null) return;
  if (Array.isArray(value) && !isJson && (field.explode || field.isFile))
    for (const item of value) addParts(form, name, item, field);
  else if (field.isFile)
    form.append(name, new Blob([bytesOf(name, value)], { type: type ?? 'application/octet-stream' }), name);
  else
    form.append(name, Array.isArray(value) && !isJson ? spelled(name, value, field, String) : textOf(value));
}

/** Undefined if there is none to send. A `FormData` sets its own content type. */
export function bodyOf(
  plan: PlannedBody,
  given: Arguments,
): string | Uint8Array<ArrayBuffer> | FormData | undefined {
  const value = valueOf(plan, given);
  if (value === undefined) return undefined;
  if (plan.kind === 'json') return JSON.stringify(value);
  if (plan.kind === 'binary') return bytesOf('body', value);
  if (!isNested(value)) return textOf(value);

  const fields = new Map(plan.fields);
  const entries = Object.entries(value);
  if (plan.kind === 'form') {
    const pairs = entries.flatMap(([name, each]) => {
      const field = fields.get(name) ?? USUAL;
      return pairsOf(name, each, field.contentType?.includes('json') ? { ...field, style: 'json' } : field);
    });
    return joinPairs(pairs, '&');
  }
  const form = new FormData();
  for (const [name, each] of entries) addParts(form, name, each, fields.get(name) ?? USUAL);
  return form;
}
