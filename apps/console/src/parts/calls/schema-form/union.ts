import { isExactNumber } from '@berth/exact-json';
import { isJsonObject, type Json, listOf, objectOf, textOf } from '../../../api/json.ts';
import { choicesOf, typeOf } from './schema.ts';

const constantsOf = ({ properties }: Json) =>
  Object.entries(objectOf(properties)).flatMap(([name, schema]) => {
    const [only, other] = choicesOf(objectOf(schema)) ?? [];
    return only && !other ? [{ name, ...only }] : [];
  });

/** What tells a branch of a union from the others, for a person. */
export function nameOfBranch(branch: Json): string {
  const fields = Object.keys(objectOf(branch.properties));
  const labels = [constantsOf(branch), choicesOf(branch) ?? []].map((some) =>
    some.map(({ label }) => label).join(', '),
  );
  const item = textOf(typeOf(objectOf(branch.items)));
  return (
    textOf(branch.title) ??
    labels.find(Boolean) ??
    (fields.length > 0
      ? `{ ${fields.join(', ')} }`
      : item
        ? `list of ${item}`
        : textOf(branch.format ?? typeOf(branch))) ??
    'JSON'
  );
}

export function fitsBranch(branch: Json, value: unknown): boolean {
  const choices = choicesOf(branch);
  if (choices) return choices.some((choice) => choice.value === value);
  const type = typeOf(branch);
  if (type === 'number' || type === 'integer') return typeof value === 'number' || isExactNumber(value);
  if (type === 'array') return Array.isArray(value);
  if (type !== 'object') return typeof value === type;
  return (
    isJsonObject(value) &&
    constantsOf(branch).every(({ name, value: constant }) => value[name] === constant) &&
    listOf(branch.required).every((name) => Object.hasOwn(value, String(name)))
  );
}
