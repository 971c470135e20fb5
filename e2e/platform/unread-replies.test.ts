import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { type Endpoint, MODERN } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { TestPlatform } from '../support/platform.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const RESULT_BYTES = 8_000_000;
const LARGE = serverWith({ large: `return text('x'.repeat(${RESULT_BYTES}));` });
const sockets: Socket[] = [];
let platform: TestPlatform;

beforeAll(async () => {
  platform = await TestPlatform.create({
    BERTH_LIMIT_UNSENT_BYTES: String(3.5 * RESULT_BYTES),
    BERTH_LIMIT_VERSIONS: '2',
  });
  await platform.start();
});
afterAll(async () => {
  for (const socket of sockets) socket.destroy();
  await platform.remove();
});

/** Calls the tool, and resolves when its reply has begun to arrive. None of that is read. */
async function callWithoutReading({ url, token }: Endpoint): Promise<Socket> {
  const { port, pathname } = new URL(url);
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': MODERN,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'large', _meta },
  });
  const headers = {
    host: `localhost:${port}`,
    authorization: `Bearer ${token}`,
    connection: 'close',
    'content-type': 'application/json',
    'content-length': body.length,
    'mcp-protocol-version': MODERN,
    'mcp-method': 'tools/call',
    'mcp-name': 'large',
  };
  const socket = connect(Number(port), '127.0.0.1').on('error', () => {});
  sockets.push(socket);
  socket.write(
    `POST ${pathname} HTTP/1.1\r\n${Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('')}\r\n${body}`,
  );
  await once(socket, 'readable');
  return socket;
}

async function readsWhole(socket: Socket, pauseMs = 0): Promise<boolean> {
  let bytes = 0;
  try {
    for await (const part of socket) {
      bytes += part.length;
      if (pauseMs) await sleep((pauseMs * part.length) / RESULT_BYTES);
    }
  } catch {
    return false;
  }
  return bytes > RESULT_BYTES;
}

async function closedFor(limit: string): Promise<number> {
  const { body } = await request('GET', `${platform.url}/metrics`, platform.adminToken);
  return Number(new RegExp(`berth_unread_replies_total{limit="${limit}"} (\\d+)`).exec(body)?.[1]);
}

test('past unsent_bytes, the tenant with the most unread loses its oldest connection', async () => {
  const [quiet, greedy] = [
    await (await newTenant(platform)).deploy(LARGE),
    await (await newTenant(platform)).deploy(LARGE),
  ];
  await greedy.text('large');
  const held = [await callWithoutReading(quiet)];
  for (let count = 0; count < 3; count++) held.push(await callWithoutReading(greedy));
  expect(await Promise.all(held.map((socket) => readsWhole(socket)))).toEqual([true, false, true, true]);
  expect(await closedFor('unsent_bytes')).toBe(1);
});

test('a client that reads nothing for write_ms is cut off, and a slow one is not', async () => {
  await platform.stop();
  await platform.start({ BERTH_LIMIT_WRITE_MS: '3000' });
  const server = await (await newTenant(platform)).deploy(LARGE);
  const [stalled, slow] = [await callWithoutReading(server), await callWithoutReading(server)];
  const reading = readsWhole(slow, 6000);
  await eventually(async () => expect(await closedFor('write_ms')).toBe(1));
  expect(await readsWhole(stalled)).toBe(false);
  expect(await reading).toBe(true);
});

test('past the limit on versions, a deploy is refused until one is deleted', async () => {
  const tenant = await newTenant(platform);
  await tenant.deploy(ECHO);
  await tenant.deploy(ECHO);
  expect((await tenant.tryDeploy(ECHO)).body.detail).toContain('(versions)');
  await tenant.api('DELETE', '/servers/app/versions/1');
  expect((await tenant.tryDeploy(ECHO)).body.version).toBe(3);
});
