import { checkArgs } from '../src/deploy/release.ts';

const KEY = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;

test.each([[['--token', KEY]], [['-v', `--token=${KEY}`]], [['--header', `Authorization: Bearer ${KEY}`]]])(
  'a key among the arguments is refused, and not repeated (%#)',
  async (args) => {
    const message = await checkArgs(args).catch((error: Error) => error.message);
    expect(message).toMatch(/^Argument 2 of the server looks like a key for GitHub/);
    expect(message).not.toContain(KEY);
  },
);

test('ordinary arguments pass', async () => {
  await expect(
    checkArgs(['stdio', '--root', '/data', '--url=https://example.com/a']),
  ).resolves.toBeUndefined();
});
