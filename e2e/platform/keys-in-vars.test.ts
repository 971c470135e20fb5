import { tenantTerminal } from '../cli/support/terminal.ts';
import { HELLO } from '../support/functions.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

/** Put together here, so that no scanner takes this file for a leak. */
const RANDOM = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7aB3dE6gH9';
const [GITHUB, SLACK] = [`ghp_${RANDOM}`, `xoxb-123456789012-${RANDOM}`];

test.each([
  ["a server's var", '/servers', { files: ECHO, vars: { TOKEN: GITHUB } }],
  ["a function's var", '/functions', { code: HELLO, vars: { TOKEN: SLACK } }],
  ["a var's name", '/servers', { files: ECHO, vars: { [GITHUB]: '' } }],
])('a key in %s is refused, and not repeated', async (_name, path, request) => {
  const { body } = await (await newTenant()).api('POST', path, { slug: 'app', ...request });
  expect(body.detail).toMatch(/a key for (GitHub|Slack)/);
  expect(JSON.stringify(body)).not.toContain(RANDOM);
});

test('so is one in berth.json', async () => {
  await using terminal = await tenantTerminal({
    ...ECHO,
    'berth.json': JSON.stringify({ vars: { TOKEN: SLACK } }),
  });
  const { stderr } = await terminal.try('deploy');
  expect(stderr).toContain('berth secrets set TOKEN');
  expect(stderr).not.toContain(RANDOM);
});
