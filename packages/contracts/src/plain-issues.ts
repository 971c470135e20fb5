/** Words for what a schema refuses, in place of zod's own. Each follows a field's name, and none repeats a value. */
import { z } from 'zod';

type Issue = z.core.$ZodRawIssue;
type Of<Code> = Extract<Issue, { code: Code }>;

const MOST_NAMED = 40;

const TYPES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

const FORMATS: Partial<Record<string, string>> = {
  datetime: 'a time such as 2030-01-31T12:00:00Z',
  date: 'a date such as 2030-01-31',
  email: 'an e-mail address',
  url: 'a whole URL, such as https://example.com',
  base64: 'in base64',
};

const UNITS: Partial<Record<string, string>> = { string: 'character', array: 'item' };

const listed = (values: readonly unknown[]) =>
  values
    .slice(0, MOST_NAMED)
    .map((value) => JSON.stringify(value))
    .join(', ');

const oneOf = (values: readonly unknown[]) =>
  `must be ${values.length > 1 ? 'one of ' : ''}${listed(values)}`;

function bounded(issue: Of<'too_small' | 'too_big'>): string {
  const isLeast = issue.code === 'too_small';
  const bound = isLeast ? issue.minimum : issue.maximum;
  const unit = UNITS[issue.origin];
  if (unit && isLeast && bound === 1) return 'must not be empty';
  const [inclusive, exclusive] = isLeast ? ['at least', 'more than'] : ['at most', 'less than'];
  const amount = `${issue.exact ? 'exactly' : issue.inclusive === false ? exclusive : inclusive} ${bound}`;
  return unit ? `must have ${amount} ${unit}${bound === 1 ? '' : 's'}` : `must be ${amount}`;
}

/** The alternative that has the input's own type says best what is wrong. */
function ofUnion({ errors }: Of<'invalid_union'>): string {
  const firsts = errors.flatMap(([first]) => first ?? []);
  const closest = firsts.find(({ code, path }) => code !== 'invalid_type' || path.length > 0);
  if (closest) return `${z.core.toDotPath(closest.path)} ${closest.message}`.trim();
  const types = new Set(firsts.flatMap((each) => ('expected' in each && TYPES[each.expected]) || []));
  return types.size > 0 ? `must be ${[...types].join(' or ')}` : 'has none of the forms that it may take';
}

function ofUnknownKeys({ keys, inst }: Of<'unrecognized_keys'>): string {
  const known = inst instanceof z.ZodObject ? Object.keys(inst.shape) : [];
  const named = listed(keys.map((key) => key.slice(0, 100)));
  return `has no field ${named}${known.length > 0 ? `. It takes ${known.slice(0, MOST_NAMED).join(', ')}` : ''}`;
}

function plainMessage(issue: Issue): string {
  if (issue.input === undefined && issue.code !== 'custom') return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? 'of another type'}`;
    case 'too_small':
    case 'too_big':
      return bounded(issue);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_format':
      return FORMATS[issue.format]
        ? `must be ${FORMATS[issue.format]}`
        : 'has a character that is not allowed, or the wrong length';
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}`;
    case 'unrecognized_keys':
      return ofUnknownKeys(issue);
    case 'invalid_union':
      return ofUnion(issue);
    case 'invalid_key':
      return `its name ${issue.issues[0]?.message ?? 'is not allowed'}`;
    default:
      return 'is not valid';
  }
}

/** `safeParse` for what a person or an agent wrote. A message that the schema gives itself wins. */
export const checkInput = <Schema extends z.ZodType>(schema: Schema, input: unknown) =>
  schema.safeParse(input, { error: plainMessage });
