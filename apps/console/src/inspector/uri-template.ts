import type { Json } from './json.ts';

const EXPRESSION = /\{([+#./;?&]?)([^}]*)\}/g;
/** RFC 6570: what each operator puts first, and between values. */
const JOINERS: Record<string, [string, string]> = {
  '#': ['#', ','],
  '.': ['.', '.'],
  '/': ['/', '/'],
  ';': [';', ';'],
  '?': ['?', '&'],
  '&': ['&', '&'],
};
const NAMED = new Set([';', '?', '&']);

const namesIn = (list: string) => list.split(',').map((name) => name.trim().replace(/\*$|:\d+$/, ''));

export const variablesOf = (template: string) =>
  [...template.matchAll(EXPRESSION)].flatMap(([, operator = '', list = '']) =>
    namesIn(list).map((name) => ({ name, required: !NAMED.has(operator) })),
  );

export const expand = (template: string, values: Json) =>
  template.replace(EXPRESSION, (_match, operator: string, list: string) => {
    const encode = operator === '+' || operator === '#' ? encodeURI : encodeURIComponent;
    const parts = namesIn(list).flatMap((name) => {
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      if (typeof value !== 'string' && typeof value !== 'number') return [];
      return (NAMED.has(operator) ? `${name}=` : '') + encode(String(value).toWellFormed());
    });
    const [first, between] = JOINERS[operator] ?? ['', ','];
    return parts.length > 0 ? first + parts.join(between) : '';
  });
