import { parseTemplate } from 'url-template';
import type { Json } from '../../api/json.ts';

const fill = (template: string, valueOf: (name: string) => string | undefined) =>
  parseTemplate(template).expand(new Proxy({}, { get: (_values, name: string) => valueOf(name) }));

/** The library does not list a template's variables, but it asks for each. One that is written as `name=value` is optional. */
export function variablesOf(template: string) {
  const names = new Set<string>();
  const empty = fill(template, (name) => void names.add(name));
  return [...names].map((name) => {
    const filled = fill(template, (asked) => (asked === name ? 'x' : undefined));
    return { name, required: filled.split('=').length === empty.split('=').length };
  });
}

export const expand = (template: string, values: Json) =>
  fill(template, (name) => {
    const value = values[name];
    return typeof value === 'string' || typeof value === 'number' ? String(value).toWellFormed() : undefined;
  });
