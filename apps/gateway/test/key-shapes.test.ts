import { generateKeyPairSync } from 'node:crypto';
import { issuerOfKeyIn } from '@berth/gateway/key-shapes';

/** Put together here, so that no scanner takes this file for a leak. */
const random = (length: number) => 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7'.repeat(4).slice(0, length);
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });

test.each([
  ['GitHub', `ghp_${random(36)}`],
  ['GitHub', `Bearer github_pat_${random(82)}`],
  ['GitHub', `secretlint-disable\n{"token": "gho_${random(36)}"}`],
  ['Slack', `xoxb-123456789012-1234567890123-${random(24)}`],
  ['GitLab', `glpat-${random(20)}`],
  ['npm', `npm_${random(36)}`],
  ['Google', `AIza${random(35)}`],
  ['Hugging Face', `hf_${random(34)}`],
  ['a queue', `redis://:${random(16)}@cache.example.com:6379`],
  ['Berth', `berth_${random(43)}`],
  ['Anthropic', `sk-ant-${random(20)}`],
  ['a database', `postgresql://app:${random(16)}@db.example.com/app`],
  ['a web address', `https://app:${random(16)}@api.example.com`],
  ['private key', privateKey.export({ type: 'pkcs8', format: 'pem' }).toString()],
])('a key for %s is found (%#)', async (issuer, text) => {
  expect(await issuerOfKeyIn(text, 'VALUE')).toContain(issuer);
});

test("AWS's secret key is known by its name", async () => {
  expect(await issuerOfKeyIn(random(40), 'AWS_SECRET_ACCESS_KEY')).toBe('AWS');
});

test.each([
  'metric',
  random(40),
  '0f8fad5b-d9cb-469f-a165-70867728950e',
  'https://api.example.com/v1?region=north',
  'postgresql://db.example.com/app',
  'berth_is_a_place_where_a_ship_can_lie_at_anchor_x',
])('%s is no key', async (text) => {
  expect(await issuerOfKeyIn(text, 'VALUE')).toBeUndefined();
});
