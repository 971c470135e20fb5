/** The form that a tool asks its user to fill in, and the two ways to do so. */
import { isJsonObject, type JsonObject } from '@berth/contracts';
import type { ElicitResult, JsonSchemaType } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import { CliError, messageOf } from '../errors.ts';
import { prompt } from '../terminal/ask.ts';
import { note, sanitize } from '../terminal/output.ts';
import { toolInput, valueOf } from './tool-input.ts';

export interface Form {
  properties: Record<string, JsonObject>;
  required?: string[];
}

const ACTIONS = ['accept', 'decline', 'cancel'] as const;
const YES_OR_NO = new Map([
  ['y', true],
  ['yes', true],
  ['n', false],
  ['no', false],
]);

const validator = new AjvJsonSchemaValidator();
const problemWith = (schema: object, value: unknown) =>
  validator
    .getValidator(schema as JsonSchemaType)(value)
    .errorMessage?.replaceAll(/\bdata[/ ]/g, '');

function choicesOf({ enum: values, oneOf, anyOf, items }: JsonObject): unknown[] {
  if (isJsonObject(items)) return choicesOf(items);
  if (Array.isArray(values)) return values;
  return [oneOf, anyOf].flat().flatMap((choice) => (isJsonObject(choice) ? (choice.const ?? []) : []));
}

const kindOf = (field: JsonObject) =>
  field.type === 'boolean'
    ? 'y/n'
    : choicesOf(field).join(field.type === 'array' ? ', ' : ' | ') || String(field.type);

export const describeFields = ({ properties }: Form) =>
  Object.entries(properties)
    .map(([name, field]) => `${name} (${kindOf(field)})`)
    .join(', ');

/** As people write it: `y` for true, and a list with commas. */
function fieldValue(name: string, text: string, field: JsonObject): unknown {
  if (field.type === 'array' && !text.startsWith('[')) return text.split(/\s*,\s*/).filter(Boolean);
  return (
    (field.type === 'boolean' ? YES_OR_NO.get(text.toLowerCase()) : undefined) ?? valueOf(name, text, field)
  );
}

function accepted(form: Form | undefined, given: JsonObject): ElicitResult {
  if (!form) return { action: 'accept' };
  const defaults = Object.entries(form.properties).flatMap(([name, field]) =>
    field.default === undefined ? [] : [[name, field.default] as const],
  );
  const content = { ...Object.fromEntries(defaults), ...given };
  const problem = problemWith(form, content);
  if (problem) throw new CliError(`The answer does not fit: ${problem}.`);
  return { action: 'accept', content: content as ElicitResult['content'] };
}

/**
 * Takes one question's answer off the front of `words`: an action, a JSON object, or `name=value` for as
 * long as each names another of its fields. A question that only sends the user to a page has no form.
 */
export function takeAnswer(words: string[], form: Form | undefined): ElicitResult {
  const [first = ''] = words;
  const action = ACTIONS.find((each) => each === first);
  if (action || first.trimStart().startsWith('{')) {
    words.shift();
    return action && action !== 'accept' ? { action } : accepted(form, action ? {} : toolInput([first]));
  }
  const open = new Map(Object.entries(form?.properties ?? {}));
  const given: JsonObject = {};
  for (;;) {
    const [, name = '', text = ''] = /^([^=]+)=(.*)$/s.exec(words[0] ?? '') ?? [];
    const field = open.get(name);
    if (!field) break;
    given[name] = fieldValue(name, text, field);
    open.delete(name);
    words.shift();
  }
  if (Object.keys(given).length > 0) return accepted(form, given);
  throw new CliError(
    'The next --answer is not accept, decline, cancel, a JSON object, or name=value for one of its fields.',
  );
}

/** Undefined if it is left empty. */
async function askField(name: string, field: JsonObject, isRequired: boolean): Promise<unknown> {
  const fallback =
    field.default === undefined ? !isRequired && 'optional' : `default ${JSON.stringify(field.default)}`;
  if (typeof field.description === 'string') note(field.description);
  const text = await prompt('input', {
    message: sanitize(
      `${typeof field.title === 'string' ? field.title : name} (${[kindOf(field), fallback || []].flat().join('; ')})`,
    ),
    validate(typed) {
      if (typed === '') return fallback ? true : 'This is required.';
      try {
        return sanitize(problemWith(field, fieldValue(name, typed, field)) ?? '') || true;
      } catch (error) {
        return sanitize(messageOf(error));
      }
    },
  });
  return text === '' ? undefined : fieldValue(name, text, field);
}

export async function askAtTerminal(form: Form | undefined): Promise<ElicitResult> {
  const fields = Object.entries(form?.properties ?? {});
  // With no field to fill in, the question itself is the confirmation, and Enter must not give it.
  const fallback = fields.length > 0 ? 'accept' : undefined;
  const actionIn = (typed: string) => {
    const word = typed.trim().toLowerCase();
    if (YES_OR_NO.has(word)) return YES_OR_NO.get(word) ? 'accept' : 'decline';
    return word ? ACTIONS.find((each) => each.startsWith(word)) : fallback;
  };
  const action = actionIn(
    await prompt('input', {
      message: `accept, decline or cancel${fallback ? ' (Enter accepts)' : ''}`,
      validate: (typed) => actionIn(typed) !== undefined || 'Type a, d or c.',
    }),
  );
  if (action !== 'accept') return { action: action ?? 'cancel' };
  const given: JsonObject = {};
  for (const [name, field] of fields) {
    const value = await askField(name, field, form?.required?.includes(name) ?? false);
    if (value !== undefined) given[name] = value;
  }
  return accepted(form, given);
}
