/** What the script that pins a release and the test that opens it have in common. */
import { join } from 'node:path';
import { mockServer } from '../support/mock-server.ts';
import { ROOT } from '../support/platform.ts';
import { remoteWithSessions } from '../support/remote-servers.ts';

export const RELEASES = join(ROOT, 'e2e/fixtures/releases');
export const DATA_ARCHIVE = 'data.tar.zst';
export const BACKUP = 'backup.gz';
export const FACTS = 'facts.json';

/** Stored bundles name their upstream's port, so the stand-ins have an address that nothing else uses. */
const OUTSIDE = '127.0.0.13';
const CENTURY_MS = String(100 * 365 * 86_400_000);

/** Nothing in a fixture may expire. */
export const SETTINGS = {
  BERTH_EGRESS_ALLOW: OUTSIDE,
  // Tokens are bound to it. Nothing connects to it.
  BERTH_PUBLIC_URL: 'http://localhost:8700',
  BERTH_LIMIT_TRACE_RETENTION_MS: CENTURY_MS,
  BERTH_LIMIT_TASK_RETENTION_MS: CENTURY_MS,
  BERTH_LIMIT_CLI_LOGIN_MS: CENTURY_MS,
  BERTH_LIMIT_GRANT_IDLE_MS: CENTURY_MS,
  BERTH_LIMIT_CLIENT_IDLE_MS: CENTURY_MS,
};

export interface Facts {
  ports: { api: number; remote: number };
  tenant: { id: string; slug: string; token: string; project: { id: string } };
  person: { email: string; cliToken: string };
  tokens: { live: string; revoked: string };
  grant: { clientId: string; refreshToken: string };
  tasks: Record<'finished' | 'external' | 'repeatable' | 'unrepeatable', string>;
  /** What the release's API answered, by path. */
  answers: Record<string, unknown>;
}

/** An HTTP API that echoes its `authorization` reversed, and a remote MCP server. */
export async function outsideWorld(ports?: Facts['ports']) {
  const api = await mockServer(
    ({ url, headers }, response) => {
      if (url === '/hold' && !ports) return;
      const key = (headers.authorization ?? '').split('').toReversed().join('');
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ url, key }));
    },
    OUTSIDE,
    ports?.api,
  );
  const remote = await remoteWithSessions(OUTSIDE, ports?.remote);
  return {
    api,
    remote,
    host: OUTSIDE,
    async [Symbol.asyncDispose]() {
      await Promise.all([api[Symbol.asyncDispose](), remote[Symbol.asyncDispose]()]);
    },
  };
}
