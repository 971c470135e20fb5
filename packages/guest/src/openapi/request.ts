import type { PlannedCredential, PlannedParameter, PlannedTool } from '@berth/contracts';
import { type Arguments, bodyOf } from './body.ts';
import { escapeAll, joinPairs, type Pair, pairsOf, spelled } from './spelling.ts';

export type Secrets = Readonly<Record<string, string | undefined>>;

export interface ApiRequest {
  url: string;
  method: string;
  headers: Headers;
  body: ReturnType<typeof bodyOf>;
}

const TEMPLATE = /\{([^{}]+)\}/g;
/** Some servers decode a path before they resolve its dots. */
const CLIMBS = /(^|%2F|%5C)\.\.?($|%2F|%5C|%3B|;)/;
const CONTROL = /\p{Cc}/u;

function fill(template: string, parameters: PlannedParameter[], given: Arguments): string {
  const used: string[] = [];
  const text = template.replace(TEMPLATE, (whole, name: string) => {
    const parameter = parameters.find((each) => each.in === 'path' && each.name === name);
    if (!parameter) return whole;
    used.push(parameter.argument);
    return spelled(name, given.get(parameter.argument), parameter, escapeAll);
  });
  if (used.length > 0 && (text === '' || CLIMBS.test(text)))
    throw new Error(
      `${used.join(', ')}: goes in the path, so it cannot be empty or have "." or ".." as a segment.`,
    );
  return text;
}

/** The first set whose secrets are all there. */
export const credentialsOf = ({ security }: PlannedTool, secrets: Secrets): PlannedCredential[] =>
  security.find((set) => set.length > 0 && set.every(({ secret }) => secrets[secret])) ?? [];

function credentialText({ scheme, secret }: PlannedCredential, secrets: Secrets): string {
  const value = secrets[secret]?.trim() ?? '';
  if (CONTROL.test(value)) throw new Error(`The secret ${secret} has a line break in it. Set it again.`);
  if (scheme === 'Basic') return `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(value)))}`;
  return scheme ? `${scheme} ${value}` : value;
}

export function requestOf(tool: PlannedTool, given: Arguments, secrets: Secrets): ApiRequest {
  const { parameters, method } = tool;
  const headers = new Headers({ accept: tool.accept ?? '*/*', 'user-agent': 'Berth' });
  const pairs: Record<'query' | 'cookie', Pair[]> = { query: [], cookie: [] };
  for (const parameter of parameters) {
    const { argument, name, in: where } = parameter;
    const value = given.get(argument) ?? undefined;
    if (value === undefined || where === 'path') continue;
    if (where === 'header') {
      const text = spelled(name, value, parameter, String);
      if (CONTROL.test(text))
        throw new Error(`${argument}: goes in a header, so it cannot have a control character.`);
      headers.set(name, text);
    } else pairs[where] = pairs[where].concat(pairsOf(name, value, parameter));
  }
  for (const credential of credentialsOf(tool, secrets)) {
    const [where, text] = [credential.in, credentialText(credential, secrets)];
    if (where === 'header') {
      headers.set(credential.name, text);
      continue;
    }
    // The keys of an exploded object are the caller's to choose.
    const name = escapeAll(credential.name);
    pairs[where] = pairs[where].filter(([other]) => other !== name);
    pairs[where].push([name, where === 'query' ? escapeAll(text) : text]);
  }
  if (pairs.cookie.length > 0) headers.set('cookie', joinPairs(pairs.cookie, '; '));

  const body = tool.body && bodyOf(tool.body, given);
  if (tool.body && body !== undefined && !(body instanceof FormData))
    headers.set('content-type', tool.body.contentType);
  const path = tool.path
    .split('/')
    .map((segment) => fill(segment, parameters, given))
    .join('/');
  const query = joinPairs(pairs.query, '&');
  return {
    url: tool.baseUrl + path + (query && (path.includes('?') ? '&' : '?') + query),
    method,
    headers,
    body,
  };
}
