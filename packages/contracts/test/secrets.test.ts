import { providerOfKey } from '../src/api/secrets.ts';
import { HostPattern, matchesHost } from '../src/host-patterns.ts';

test.each([
  're_engagement_campaign',
  'more_sk_live_ish',
  'task-ant-hill',
  'https://example.com/re_2024Q1',
  'sk_test_1',
])('%s is not taken for a key', (text) => expect(providerOfKey(text)).toBeUndefined());

test.each([
  ['HTTPS://API.Example.com/', 'https://api.example.com./x', true],
  ['example.com', 'https://api.example.com', false],
  ['example.com', 'https://example.com@evil.example', false],
  ['*.example.com', 'https://a.b.example.com', true],
  ['*.example.com', 'https://example.com', false],
  ['*.example.com', 'https://notexample.com', false],
  ['example.com:443', 'https://example.com', true],
  ['example.com:443', 'https://example.com:8443', false],
  ['bücher.example', 'https://xn--bcher-kva.example', true],
])('the host %s matches %s: %s', (pattern, url, matches) => {
  expect(matchesHost([HostPattern.parse(pattern)], new URL(url))).toBe(matches);
});

test.each(['*', '*.', 'a.example/path', 'user@a.example', 'a.example:0', 'a.*.example', ''])(
  '%j is no host',
  (text) => {
    expect(HostPattern.safeParse(text).success).toBe(false);
  },
);
