import { jest } from '@jest/globals';
import { AccessTokens } from '../src/openapi/access-tokens.ts';

const CLIENT = {
  id: 'id',
  secret: 'secret',
  idSecret: 'ID',
  secretName: 'SECRET',
  tokenUrl: 'https://login.test',
  parameters: {},
};
const { signal } = new AbortController();

/** A provider whose tokens are numbered. */
function provide(expires_in: number | undefined) {
  let count = 0;
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (_url, options) => {
    await Promise.resolve();
    options?.signal?.throwIfAborted();
    return Response.json({ access_token: `token-${++count}`, expires_in });
  });
}

afterEach(() => jest.restoreAllMocks());

test.each([
  [3600, 3539, 'token-1'],
  [3600, 3541, 'token-2'],
  [20, 14, 'token-1'],
  [20, 16, 'token-2'],
  [undefined, 1e6, 'token-1'],
])('with a life of %s s, a call after %s s gets %s', async (life, later, token) => {
  provide(life);
  const now = jest.spyOn(Date, 'now').mockReturnValue(0);
  const tokens = new AccessTokens();
  await tokens.get(CLIENT, signal);
  now.mockReturnValue(later * 1000);
  expect(await tokens.get(CLIENT, signal)).toBe(token);
});

test('a call gets its token though the call whose request it shared is cancelled', async () => {
  provide(3600);
  const tokens = new AccessTokens();
  const both = Promise.allSettled([tokens.get(CLIENT, AbortSignal.abort()), tokens.get(CLIENT, signal)]);
  expect(await both).toMatchObject([{ status: 'rejected' }, { value: 'token-1' }]);
});
