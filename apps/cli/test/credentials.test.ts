import type { Project } from '@berth/contracts';
import { chooseProject } from '../src/account/choose-project.ts';
import { credentials, platformUrl, tokenFor } from '../src/account/credentials.ts';
import { momentOf } from '../src/moments.ts';

const SAVED = { url: 'https://berth.example', token: 'saved', project: 'p1' };
const saved = () => SAVED;

test.each([
  ['localhost:8700', 'http://localhost:8700'],
  [' Berth.Example/ ', 'https://berth.example'],
  ['http://localhost:8700/console/#token=abc', 'http://localhost:8700'],
  ['https://example.com/berth/v1', 'https://example.com/berth'],
])('%j means the platform at %s', (given, url) => {
  expect(platformUrl(given, 'The URL')).toBe(url);
});

test.each([
  [{ BERTH_TOKEN: ' ', BERTH_API_URL: 'https://berth.example/' }, SAVED],
  [{ BERTH_PROJECT: 'other' }, { ...SAVED, project: 'other' }],
  [{ BERTH_TOKEN: 'Bearer own\n' }, { url: SAVED.url, token: 'own', project: undefined }],
])('%j over a saved login gives %j', (env, expected) => {
  expect(credentials(env, saved)).toEqual(expected);
});

test('a token that cannot be sent is refused without being repeated', () => {
  expect(() => credentials({ BERTH_TOKEN: 'hunter\n2' }, saved)).toThrow(
    /^BERTH_TOKEN must be one token[^2]*$/,
  );
});

test.each([
  ['https://berth.example/mcp/a/b/c', {}, 'saved'],
  ['http://berth.example/mcp/a/b/c', {}, undefined],
  ['https://berth.example.other.example/mcp', {}, undefined],
  ['https://other.example/mcp/acme/main/notes', { BERTH_TOKEN: 'own' }, undefined],
  ['https://other.example/berth/v1/mcp', { BERTH_TOKEN: 'own' }, undefined],
  ['https://berth.example/mcp/a/b/c', { BERTH_TOKEN: 'own' }, 'own'],
  ['https://berth.example/mcp/a/b/c', { BERTH_TOKEN: 'own', BERTH_API_URL: 'other.example' }, 'saved'],
  ['http://localhost:8710/mcp/dev/main/notes', { BERTH_TOKEN: 'own' }, 'own'],
  ['https://other.example/mcp/a/b/c', { BERTH_TOKEN: 'own' }, undefined],
  ['https://other.example/v1/mcp', { BERTH_TOKEN: 'own' }, undefined],
  ['https://berth.example/fn/p/f/mcp/a/b/c', {}, undefined],
  ['http://localhost:8700/fn/p/f/v1/mcp', { BERTH_TOKEN: 'own' }, undefined],
  [
    'https://host.example/berth/v1/mcp',
    { BERTH_TOKEN: 'own', BERTH_API_URL: 'host.example/berth/console/' },
    'own',
  ],
  [
    'https://host.example/berth2/v1/mcp',
    { BERTH_TOKEN: 'own', BERTH_API_URL: 'host.example/berth' },
    undefined,
  ],
  ['http://localhost:3000/mcp', { BERTH_TOKEN: 'own' }, undefined],
  ['http://localhost.other.example/mcp/a/b/c', { BERTH_TOKEN: 'own' }, undefined],
  ['https://other.example/mcp', { BERTH_TOKEN: 'own' }, undefined],
  ['https://other.example/sse?next=/mcp/a/b/c', { BERTH_TOKEN: 'own' }, undefined],
  ['https://berth.example/notes', { BERTH_TOKEN: 'own', BERTH_API_URL: SAVED.url }, 'own'],
  ['https://other.example/mcp/a/b/c', { BERTH_TOKEN: 'own', BERTH_API_URL: SAVED.url }, undefined],
])('%s with %j gets the token %s', (url, env, token) => {
  expect(tokenFor(new URL(url), env, saved)).toBe(token);
});

const project = (tenant: string, slug: string): Project => ({
  id: tenant + slug,
  slug,
  tenant: { id: tenant, slug: tenant },
  created_at: '',
});

test("a project is chosen by id, slug or full name, and a tenant's main is the default", () => {
  const own = [project('a', 'test'), project('a', 'main')];
  expect([undefined, 'test', 'atest', 'a/test'].map((wanted) => chooseProject(own, wanted).slug)).toEqual([
    'main',
    'test',
    'test',
    'test',
  ]);
  expect(() => chooseProject(own, 'prod')).toThrow('no project "prod". The token reaches a/test, a/main.');
  expect(() => chooseProject([...own, project('b', 'main')], 'main')).toThrow('a/main, b/main');
});

test("a slug that several tenants have means the one in the login's tenant", () => {
  const projects = [project('a', 'test'), project('b', 'test'), project('c', 'main')];
  expect(chooseProject(projects, 'test', 'b').id).toBe('btest');
  expect(chooseProject(projects, 'a/test', 'b').id).toBe('atest');
  expect(() => chooseProject(projects, 'test', 'c')).toThrow('a/test, b/test');
});

test("a token's expiry is a span or an ISO date, and nothing that depends on the locale", () => {
  const expiryOf = (text: string, now?: number) => momentOf('--expires', text, 'ahead', now);
  expect(expiryOf('2w', 0)).toBe('1970-01-15T00:00:00.000Z');
  expect(expiryOf('2030-01-31T12:00:00+02:00')).toBe('2030-01-31T10:00:00.000Z');
  for (const text of ['01/02/2030', '30', '2030-02-30'])
    expect(() => expiryOf(text)).toThrow('--expires takes');
});
