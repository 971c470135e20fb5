import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { STATE_LOST } from '@berth/contracts';
import { connectTo } from '@berth/db';
import { textOf } from '@berth/e2e/support/endpoint';
import { notesServer } from '@berth/e2e/support/notes-server';
import { serverWith } from '@berth/e2e/support/sources';
import { newTenant } from '@berth/e2e/support/tenant';
import { Berth } from '../support/berth.ts';
import { atLeast, atMost, rounded, sum } from '../support/report.ts';
import { familyOf, pssKilobytes } from '../support/usage.ts';

const CALLERS = 200;
const SOCKETS = 90;
const VERSIONS = 200;

const megabytesOf = (pids: number[]) => sum(pids.map(pssKilobytes)) / 1024;

async function callersState({ gateway }: Berth): Promise<void> {
  const tenant = await newTenant(gateway);
  const server = await tenant.deploy(notesServer());
  const before = megabytesOf(familyOf(gateway.pid));
  const callers = [];
  for (let index = 0; index < CALLERS; index++) {
    const caller = server.as((await tenant.newToken(['mcp'])).token);
    await caller.text('note', { text: `note ${index}` });
    callers.push(caller);
  }
  let kept = 0;
  for (const [index, caller] of callers.entries()) {
    const answer = await caller.call('note');
    if (textOf(answer) === `note ${index}` && !answer.body.result._meta?.[STATE_LOST]) kept++;
  }
  atLeast(`Callers of ${CALLERS}, taking turns, who keep their state`, kept, CALLERS);
  console.log(
    `       MB of PSS for each: ${rounded((megabytesOf(familyOf(gateway.pid)) - before) / CALLERS)}`,
  );
  await tenant.api('DELETE', '/servers/app');
}

/** The most that the node's own process grows while `work` runs. */
async function growthDuring(pid: number, work: () => Promise<unknown>): Promise<number> {
  const before = megabytesOf([pid]);
  let most = before;
  const timer = setInterval(() => (most = Math.max(most, megabytesOf([pid]))), 20);
  await work().finally(() => clearInterval(timer));
  return Math.max(most, megabytesOf([pid])) - before;
}

async function unreadReplies({ gateway }: Berth, running: AsyncDisposableStack): Promise<void> {
  const server = await (
    await newTenant(gateway)
  ).deploy(serverWith({ large: `return text('x'.repeat(8e6));` }));
  const { id } = await server.initialize();
  const headers = {
    authorization: `Bearer ${server.token}`,
    'content-type': 'application/json',
    'mcp-session-id': id,
  };
  const growth = await growthDuring(gateway.pid, async () => {
    for (let index = 0; index < SOCKETS; index++) {
      const sent = request(server.url, { method: 'POST', headers, agent: false }).on('error', () => {});
      running.defer(() => void sent.destroy());
      sent.end(
        JSON.stringify({ jsonrpc: '2.0', id: index, method: 'tools/call', params: { name: 'large' } }),
      );
      await once(sent, 'response');
    }
  });
  atMost(`MB that ${SOCKETS} unread replies of 8 MB add to the node`, growth, 700);
}

async function listOfVersions({ gateway }: Berth): Promise<void> {
  const tenant = await newTenant(gateway);
  await tenant.deploy(serverWith({ only: `return text('');` }));
  await using database = await connectTo({ connectionString: gateway.env.DATABASE_URL }, 'DATABASE_URL');
  await database.client.query(
    `INSERT INTO versions (id, server_id, number, kind, members, settings, manifest, summary, vars, created_by)
     SELECT v.id || n, server_id, n, kind, members, settings, $2 || substr(manifest, 2), summary, vars, created_by
     FROM versions v JOIN servers s ON s.id = server_id, generate_series(2, $3::int) AS n WHERE project_id = $1`,
    [tenant.projectId, `{"instructions":"${randomBytes(2e6).toString('hex')}",`, VERSIONS],
  );
  const growth = await growthDuring(gateway.pid, async () => {
    const { body } = await tenant.api('GET', `/servers/app/versions?limit=${VERSIONS}`);
    if (body.data.length !== VERSIONS) throw new Error('Not every version was listed.');
  });
  atMost(`MB that listing ${VERSIONS} versions with 4 MB manifests adds to the node`, growth, 50);
}

/** What a node holds for many callers' state, for clients that do not read, and for a long list. */
export default async function holding(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('services', running);
  await listOfVersions(berth);
  await callersState(berth);
  await unreadReplies(berth, running);
}
