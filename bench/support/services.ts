import { startPostgres, startRedis } from '@berth/e2e/services/servers';
import { selfSigned } from '@berth/e2e/support/certificate';

/** Starts a PostgreSQL and a Redis. Nodes that are made from now on use them. */
export async function useOwnServices(running: AsyncDisposableStack): Promise<void> {
  const { BERTH_TEST_DATABASE_URL = '', BERTH_TEST_REDIS_URL = '' } = process.env;
  running.defer(() => void Object.assign(process.env, { BERTH_TEST_DATABASE_URL, BERTH_TEST_REDIS_URL }));
  const { cert, key } = await selfSigned('localhost');
  process.env.BERTH_TEST_DATABASE_URL = await startPostgres(running, { 'cert.pem': cert, 'key.pem': key });
  process.env.BERTH_TEST_REDIS_URL = await startRedis(running);
}
