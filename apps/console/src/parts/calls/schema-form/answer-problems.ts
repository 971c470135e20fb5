import { withPlainNumbers } from '@berth/exact-json';
import { Validator } from '@cfworker/json-schema';
import { type Json, objectOf } from '../../../api/json.ts';

const SENTENCES: Partial<Record<string, (bound: string) => string>> = {
  minimum: (bound) => `This must be ${bound} or more.`,
  maximum: (bound) => `This must be ${bound} or less.`,
  exclusiveMinimum: (bound) => `This must be more than ${bound}.`,
  exclusiveMaximum: (bound) => `This must be less than ${bound}.`,
  multipleOf: (bound) => `This must be a multiple of ${bound}.`,
  minLength: (bound) => `This needs at least ${bound} characters.`,
  maxLength: (bound) => `This may have at most ${bound} characters.`,
  minItems: (bound) => `Choose at least ${bound}.`,
  maxItems: (bound) => `Choose at most ${bound}.`,
  pattern: () => 'This is not in the form that the server asks for.',
  format: (format) => `This is not a valid ${format}.`,
};

/** A schema that cannot be read must not keep a person from answering. */
function errorsOf(schema: Json, value: unknown) {
  try {
    return new Validator(schema).validate(value).errors;
  } catch {
    return [];
  }
}

/** By field. An answer that does not fit would fail the whole call. */
export function problemsIn(schema: Json, answer: Json): Record<string, string> {
  const problems = Object.entries(objectOf(schema.properties)).flatMap(([name, given]) => {
    if (answer[name] === undefined) return [];
    const field = withPlainNumbers(objectOf(given));
    const [first] = errorsOf(field, withPlainNumbers(answer[name]));
    return first
      ? [[name, SENTENCES[first.keyword]?.(String(field[first.keyword])) ?? first.error] as const]
      : [];
  });
  return Object.fromEntries(problems);
}
