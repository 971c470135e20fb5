import type { PlannedCredential, PlannedParameter, PlannedTool } from '@berth/contracts';
import { bodyOf } from './body.ts';
import { type Arguments, escapedContent, formPairsOf, headerText, type Written, written } from './media.ts';
import {
  escapeAll,
  escapeOnly,
  isNested,
  type Pair,
  pairsOf,
  queryEscape,
  queryOf,
  spelled,
  textOf,
  unescaped,
} from './spelling.ts';

export interface ApiRequest {
  url: string;
  method: string;
  headers: Headers;
  body: Written['content'] | undefined;
}

/** A credential with its text, such as `Bearer …`. */
export type SentCredential = Pick<PlannedCredential, 'in' | 'name'> & { text: string };

const TEMPLATE = /\{([^{}]+)\}/g;
/** Some servers decode a path before they resolve its dots. */
const CLIMBS = /(^|%2F|%5C)(\.|%2E){1,2}($|%2F|%5C|%3B|;)/i;

/** What there is to spell. A header holds only ASCII safely, and JSON can escape the rest. */
function valueOf({ argument, media, in: where }: PlannedParameter, given: Arguments): unknown {
  const value = given.get(argument) ?? null;
  if (!media || value === null) return value;
  const text = textOf(written(argument, value, media, given).content);
  return where === 'header' && media.kind === 'json'
    ? text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    : text;
}

function fill(template: string, parameters: PlannedParameter[], given: Arguments): string {
  const used: string[] = [];
  const text = template.replace(TEMPLATE, (whole, name: string) => {
    const parameter = parameters.find((each) => each.in === 'path' && each.name === name);
    if (!parameter) return whole;
    used.push(parameter.argument);
    const escape = parameter.allowReserved ? escapeOnly('/?') : escapeAll;
    return spelled(name, valueOf(parameter, given), parameter, escape);
  });
  if (used.length > 0 && (text === '' || CLIMBS.test(text)))
    throw new Error(
      `${used.join(', ')}: goes in the path, so it cannot be empty or have "." or ".." as a segment.`,
    );
  return text;
}

function cookiesOf(parameter: PlannedParameter, value: unknown): Pair[] {
  const { argument, name, style, allowReserved } = parameter;
  const escape = style === 'cookie' ? unescaped : allowReserved ? escapeOnly(';') : escapeAll;
  return pairsOf(name, value, parameter, escape).map(([key, text]) => {
    if (text.includes(';')) throw new Error(`${argument}: goes in a cookie, so it cannot have a semicolon.`);
    return [/^[\w!#$%&'*+.^`|~[\]-]+$/.test(key) ? key : escapeAll(key), headerText(argument, text)];
  });
}

export function requestOf(tool: PlannedTool, given: Arguments, credentials: SentCredential[]): ApiRequest {
  const { parameters, method } = tool;
  const headers = new Headers({ accept: tool.accept ?? '*/*', 'user-agent': 'Berth' });
  const pairs: Record<'query' | 'cookie', Pair[]> = { query: [], cookie: [] };
  let wholeQuery = '';
  for (const parameter of parameters) {
    const { argument, name, in: where, media } = parameter;
    const own = given.get(argument) ?? null;
    if (own === null || where === 'path') continue;
    if (where === 'querystring') {
      if (media?.kind === 'form' && isNested(own)) pairs.query = pairs.query.concat(formPairsOf(own, media));
      else wholeQuery = escapedContent(written(argument, own, media ?? {}, given).content);
      continue;
    }
    const value = valueOf(parameter, given);
    if (where === 'header')
      headers.set(name, headerText(argument, spelled(name, value, parameter, unescaped)));
    else if (where === 'cookie') pairs.cookie = pairs.cookie.concat(cookiesOf(parameter, value));
    else pairs.query = pairs.query.concat(pairsOf(name, value, parameter, queryEscape(parameter)));
  }
  for (const { in: where, name, text } of credentials) {
    if (where === 'header') {
      headers.set(name, text);
      continue;
    }
    // The keys of an exploded object are the caller's to choose.
    pairs[where] = pairs[where].filter(([other]) => other !== name);
    pairs[where].push([name, where === 'query' ? escapeAll(text) : text]);
  }
  if (pairs.cookie.length > 0) headers.set('cookie', pairs.cookie.map((pair) => pair.join('=')).join('; '));

  const body = tool.body && bodyOf(tool.body, given);
  if (body?.contentType) headers.set('content-type', body.contentType);
  const path = tool.path
    .split('/')
    .map((segment) => fill(segment, parameters, given))
    .join('/');
  const query = [wholeQuery, queryOf(pairs.query)].filter(Boolean).join('&');
  return {
    url: tool.baseUrl + path + (query && (path.includes('?') ? '&' : '?') + query),
    method,
    headers,
    body: body?.content,
  };
}
