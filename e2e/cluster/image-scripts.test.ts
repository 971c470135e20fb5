import { statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { Terminal } from '../cli/support/terminal.ts';
import { freePort, ROOT } from '../support/platform.ts';

const script = (name: string) => join(ROOT, 'infra/image', name);
const SECRETS = ['berth/master.key', 'postgres/password', 'redis/password'];

/** What a container of the stack has, but for the checkout in place of the installed package. */
async function container(): Promise<Terminal> {
  const terminal = new Terminal();
  Object.assign(terminal.env, {
    BERTH_HOME: ROOT,
    BERTH_SECRETS_DIR: terminal.cwd,
    BERTH_PORT: String(await freePort()),
    BERTH_REDIS_PREFIX: 'image',
    POSTGRES_HOST: new URL(process.env.BERTH_TEST_DATABASE_URL!).host,
    REDIS_HOST: new URL(process.env.BERTH_TEST_REDIS_URL!).host,
  });
  return terminal;
}

test('secrets are made once, are private, and are not printed', async () => {
  await using terminal = await container();
  const { output } = await terminal.run(script('berth-make-secrets'));
  const made = SECRETS.map((file) => terminal.read(file).trim());
  expect(new Set(made).size).toBe(3);
  for (const secret of made) expect(output).not.toContain(secret);
  for (const file of SECRETS) expect(statSync(join(terminal.cwd, file)).mode & 0o777).toBe(0o600);
  await terminal.run(script('berth-make-secrets'));
  expect(SECRETS.map((file) => terminal.read(file).trim())).toEqual(made);
});

test('the entrypoint names a secret that is missing', async () => {
  await using terminal = await container();
  expect(await terminal.start(script('berth'), ['start']).ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot read .*postgres\/password\. Run berth-make-secrets.*\n$/),
  });
});

test('a node starts on the generated secrets, is healthy while it runs, and stops on SIGTERM', async () => {
  await using terminal = await container();
  // The run's Redis has its password already.
  terminal.write({ 'redis/password': new URL(process.env.BERTH_TEST_REDIS_URL!).password });
  await terminal.run(script('berth-make-secrets'));
  const postgres = new pg.Client(process.env.BERTH_TEST_DATABASE_URL);
  await postgres.connect();
  await postgres.query(`CREATE ROLE berth LOGIN PASSWORD '${terminal.read('postgres/password').trim()}'`);
  await postgres.query('CREATE DATABASE berth OWNER berth').finally(() => postgres.end());
  const health = async () => (await terminal.start(script('berth-ready'), []).ended).code;

  const node = terminal.start(script('berth'), ['start', '--role', 'worker']);
  await node.prints('Berth is running');
  expect(await health()).toBe(0);
  expect((await node.stop('SIGTERM')).code).toBe(0);
  expect(await health()).toBe(1);
});
