import { safeNext } from '../src/parts/sign-in/destinations.ts';
import { browserName } from '../src/screens/account/browser-name.ts';

test.each([
  'https://other.example/console/',
  '//other.example',
  '/console/../docs',
  '/console//other.example',
  '/console/\\other.example',
  null,
])('signing in does not lead on to %s', (next) => expect(safeNext(next)).toBe('/console/'));

test('signing in leads on to a view of the console, with its filters', () => {
  expect(safeNext('/console/operator/audit?door=cli')).toBe('/console/operator/audit?door=cli');
});

test.each([
  [
    'Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/140.0 Safari/537.36 Edg/140.0',
    'Edge on Windows',
  ],
  ['Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1', 'Safari on iOS'],
  ['curl/8.5.0', 'curl/8.5.0'],
])('a login from %s is called %s', (agent, name) => expect(browserName(agent)).toBe(name));
