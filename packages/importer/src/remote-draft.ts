import { checkAddress, type Draft, type ImportContext, isLeftOut, type Key, keyOf } from './draft.ts';
import { CannotHost, type RemoteLaunch, variableOf } from './entry.ts';
import { isKey, isKeyName, looksLikeKey, mayBeKey } from './key-guesses.ts';
import type { Filled } from './placeholders.ts';

/** Berth's own client sets these. */
const TRANSPORT_HEADERS =
  /^(host|accept|connection|upgrade|te|transfer-encoding|last-event-id|(content|mcp|proxy|berth)-.*)$/;

const literal = (text: string): Filled => ({
  text,
  inputs: [],
  missing: [],
  isSecret: false,
  isPersonal: false,
});

function headerKeys(headers: Record<string, string>, { placeholders }: ImportContext): Key[] {
  const byName = new Map(
    Object.entries(headers).map(([name, value]) => [
      name.toLowerCase(),
      value.replaceAll('\u00A0', ' ').trim(),
    ]),
  );
  return [...byName].flatMap(([name, given]) => {
    if (!/^[\w-]{1,100}$/.test(name))
      throw new CannotHost("A header's name is not letters, digits and hyphens.");
    if (TRANSPORT_HEADERS.test(name) || given === '') return [];
    const filled = placeholders.fill(given, name);
    if (isLeftOut(filled)) return [];
    const [, scheme, text = filled.text] =
      (name.endsWith('authorization') && /^([A-Za-z]{1,12}) +(\S.*)$/s.exec(filled.text)) || [];
    const isSetting =
      !filled.isSecret && !isKey(name, text) && !filled.inputs.some((input) => isKeyName(input.name));
    return [{ ...keyOf('headers', name, { ...filled, text }), scheme, isSetting }];
  });
}

const decoded = (text: string) => new URLSearchParams(`v=${text.replaceAll('+', '%2B')}`).get('v') ?? '';

/** Takes the keys out of the URL's query and its user. */
function takeKeys(url: URL, filled: Filled, { placeholders, declaresKeys }: ImportContext): Key[] {
  const keys: Key[] = [];
  for (const [name, given] of new URLSearchParams(url.search)) {
    const missing = filled.missing.filter((input) => given.includes(`\${${input.name}}`));
    const value = missing.length > 0 ? { ...filled, text: given, missing } : placeholders.fill(given, name);
    const isDeclared = filled.isSecret || filled.inputs.some((input) => isKeyName(input.name));
    const isSetting = !isKey(name, given) && !isKeyName(name) && !isDeclared;
    if (isSetting && (declaresKeys || !mayBeKey(name, given))) continue;
    url.searchParams.delete(name);
    if (given !== '' && !isLeftOut(value))
      keys.push({ ...keyOf('query', name, value), isPersonal: filled.isPersonal, isSetting });
  }
  if (url.username || url.password) {
    const bytes = new TextEncoder().encode(`${decoded(url.username)}:${decoded(url.password)}`);
    keys.push({
      ...keyOf('headers', 'authorization', literal(btoa(String.fromCharCode(...bytes)))),
      scheme: 'Basic',
    });
    url.username = url.password = '';
  }
  return keys;
}

/** A remote server's URL is stored as it is. So one with a key in its path goes to `mcp-remote`, as a secret. */
function bridged(url: URL, headers: Key[], notes: string[]): Draft {
  const named = headers.map((key) => ({ key, variable: `HEADER_${variableOf(key.name)}` }));
  const args = [
    '${URL}',
    ...(url.protocol === 'http:' ? ['--allow-http'] : []),
    ...named.flatMap(({ key: { name, scheme }, variable }) => [
      '--header',
      `${name}:${scheme ? `${scheme} ` : ''}\${${variable}}`,
    ]),
  ];
  return {
    source: { package: { type: 'npm', name: 'mcp-remote', args } },
    vars: {},
    keys: [
      keyOf('env', 'URL', literal(url.href)),
      ...named.map(({ key, variable }): Key => ({ ...key, where: 'env', name: variable, scheme: undefined })),
    ],
    outboundHosts: [url.host],
    missing: [],
    notes: [
      ...notes,
      `Its URL seems to have a key in its path, so that is a secret, and mcp-remote takes it to ${url.host} only.`,
    ],
  };
}

export function remoteDraft(launch: RemoteLaunch, context: ImportContext): Draft {
  const filled = context.placeholders.fill(launch.url, 'Its URL');
  const headers = headerKeys(launch.headers, context);
  const [address = ''] = filled.text.split('?');
  const unknown = filled.missing.filter(({ name }) => address.includes(`\${${name}}`));
  if (unknown.length > 0) return { source: { url: '' }, vars: {}, keys: [], missing: unknown, notes: [] };

  const whole = URL.parse(filled.text);
  if (!whole || !/^https?:$/.test(whole.protocol))
    throw new CannotHost('Its URL does not start with http:// or https://.');
  whole.hash = '';
  const notes = checkAddress('Its URL', whole.origin, context);
  const sealed = (key: Key): Key => ({
    ...key,
    sealing: {
      hosts: [whole.host],
      ...(key.where === 'query' ? { parameter: key.name } : { header: key.name }),
    },
  });
  const url = new URL(whole);
  const keys = [
    ...takeKeys(url, filled, context).filter(
      (key) => key.where === 'query' || !headers.some(({ name }) => name === key.name),
    ),
    ...headers,
  ].map(sealed);
  const isSecretInPath =
    (filled.isSecret || filled.inputs.some(({ name }) => isKeyName(name))) &&
    /[$%{]/.test(launch.url.replace(/\?.*|^[^@]*@/g, ''));
  if (isSecretInPath || looksLikeKey(url.pathname + url.search))
    return { ...bridged(whole, headers.map(sealed), notes), missing: filled.missing };
  const missing = filled.missing.filter(({ name }) =>
    decoded(url.search.replaceAll('&', '%26')).includes(`\${${name}}`),
  );
  return { source: { url: url.href }, vars: {}, keys, missing, notes };
}
