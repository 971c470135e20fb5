import { z } from 'zod';
import { checkInput, CreateToken, DeployServer, Invite, OPERATIONS, PageQuery } from '../src/index.ts';

const messagesOf = (schema: z.ZodType, input: unknown) =>
  checkInput(schema, input).error?.issues.map(({ message }) => message) ?? [];

const token = { name: 'ci', scopes: ['mcp'] };

test.each([
  [CreateToken, { scopes: ['mcp'] }, 'is required'],
  [CreateToken, { ...token, name: ' ' }, 'must not be empty'],
  [CreateToken, { ...token, name: 'x'.repeat(201) }, 'must have at most 200 characters'],
  [CreateToken, { ...token, scopes: 'mcp' }, 'must be a list'],
  [CreateToken, { ...token, expires_at: 'soon' }, 'must be a time such as 2030-01-31T12:00:00Z'],
  [Invite, { role: 'boss' }, 'must be one of "owner", "developer", "viewer", "user"'],
  [Invite, { role: 'user', mail: '' }, 'has no field "mail". It takes role, scopes, email'],
  [PageQuery, { limit: '0' }, 'must be at least 1'],
  [DeployServer, { slug: 'a', limits: { cpu_ms: 1.5 } }, 'must be a whole number'],
  [DeployServer, { slug: 'a', env: { '1X': { secret: 'A' } } }, 'its name must be up to 128 letters'],
  [DeployServer, { slug: 'A' }, 'must be 1 to 32 lower-case letters'],
  [z.union([z.string(), z.array(z.string())]), 1, 'must be text or a list'],
])('refusal %# is a plain sentence', (schema, input, message) => {
  expect(messagesOf(schema, input)).toEqual([expect.stringContaining(message)]);
});

test("no field of any operation is refused in zod's own words", () => {
  const values = [undefined, null, '', ' \0', 'x'.repeat(5000), -1, 1.5, 1e99, [], [{}], { '?': 1 }];
  const messages = OPERATIONS.flatMap(({ body, query }) => [body ?? [], query ?? []].flat()).flatMap(
    (schema) =>
      (schema instanceof z.ZodObject ? Object.keys(schema.shape) : ['any']).flatMap((name) =>
        values.flatMap((value) => messagesOf(schema, { [name]: value })),
      ),
  );
  expect(messages.length).toBeGreaterThan(1000);
  expect(
    messages.filter((message) => /Invalid |Too (small|big)|Unrecognized|is not valid/.test(message)),
  ).toEqual([]);
});
