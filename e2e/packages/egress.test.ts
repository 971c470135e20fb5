import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { eventually } from '@berth/db/testing';
import { selfSigned } from '../support/certificate.ts';
import { textOf } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { ALLOWED, FORBIDDEN, mockServer } from '../support/mock-server.ts';
import { deployedProbe, deployProbe } from '../support/process-servers.ts';
import { newTenant } from '../support/tenant.ts';
import { KEY, sealedApi } from './support/https-server.ts';

const fetching = (url: string) =>
  `return await (await fetch('${url}', { headers: { authorization: 'Bearer ' + process.env.KEY } })).text()`;
const allText = ({ body }: { body: any }) =>
  body.result.content.map(({ text }: { text: string }) => text).join('\n');

test('a connection to any port of a granted address is made, and shows in the trace', async () => {
  await using api = await mockServer();
  const { tenant, probe } = await deployedProbe();
  const answer = await probe.attempt(fetching(api.url));
  expect(textOf(answer)).toBe('hello');
  await eventually(async () =>
    expect((await tenant.traceOf(answer)).spans.map(({ name }) => name)).toContain(
      `CONNECT ${ALLOWED}:${api.port}`,
    ),
  );
});

test('an address that is not granted is refused, with the remedy', async () => {
  await using api = await mockServer(undefined, FORBIDDEN);
  const { probe } = await deployedProbe();
  expect(allText(await probe.attempt(fetching(api.url)))).toMatch(
    /egress to 127\.0\.0\.1 is refused.*BERTH_EGRESS_ALLOW/,
  );
  expect(api.requests).toEqual([]);
});

test('outbound_hosts refuses by the name that was asked for, and says how to allow it', async () => {
  await using api = await mockServer();
  const { probe } = await deployedProbe({ outbound_hosts: ['only.invalid'] });
  const byName = allText(await probe.attempt(fetching('http://other.invalid:8443/')));
  expect(byName).toMatch(/egress to other\.invalid:8443 is refused.*outbound_hosts.*--outbound-host/);
  expect(allText(await probe.attempt(fetching(api.url)))).toContain(
    `egress to ${ALLOWED}:${api.port} is refused`,
  );
  expect(api.requests).toEqual([]);
});

test('its own listener on a port takes no connection that is meant for another host', async () => {
  const { probe } = await deployedProbe({ outbound_hosts: [] });
  const listen = `await new Promise((up) => require('node:http').createServer((_, r) => r.end('own')).listen(8080, up));`;
  expect(await probe.run(listen + fetching('http://localhost:8080/'))).toBe('own');
  expect(allText(await probe.attempt(fetching('http://other.invalid:8080/')))).toContain(
    'other.invalid:8080 is refused',
  );
});

test('a server that speaks first, as databases do, is heard on a sealed host too', async () => {
  await using database = createServer((socket) => socket.on('error', () => {}).end('greeting')).listen(
    0,
    ALLOWED,
  );
  await once(database, 'listening');
  const tenant = await newTenant();
  await setSecret(tenant, 'KEY', { value: KEY, hosts: [ALLOWED] });
  const probe = await deployProbe(tenant);
  const socket = `require('node:net').connect(${(database.address() as AddressInfo).port}, '${ALLOWED}')`;
  expect(await probe.run(`return await require('node:stream/consumers').text(${socket})`)).toBe('greeting');
});

test("TLS to a host that no secret names is the program's own, from end to end", async () => {
  const credentials = await selfSigned(ALLOWED);
  await using database = createTlsServer(credentials, (socket) => socket.end('secure')).listen(0, ALLOWED);
  await once(database, 'listening');
  const { probe } = await deployedProbe();
  const options = JSON.stringify({
    host: ALLOWED,
    port: (database.address() as AddressInfo).port,
    ca: credentials.cert,
  });
  expect(
    await probe.run(
      `return await require('node:stream/consumers').text(require('node:tls').connect(${options}))`,
    ),
  ).toBe('secure');
});

test('a sealed secret reaches its host over HTTPS, and the process never holds it', async () => {
  const tenant = await newTenant();
  await using api = await sealedApi(tenant);
  const probe = await deployProbe(tenant, { env: { KEY: { secret: 'KEY' } } });
  expect(await probe.run(fetching(api.url))).toMatch(/^You sent Bearer sealed-secret-KEY-/);
  expect(api.seen).toEqual([`Bearer ${KEY}`]);
  expect(await probe.sh('cat /proc/*/environ /proc/*/cmdline')).not.toContain(KEY);
});

test('a new sealed value is used without a restart', async () => {
  const tenant = await newTenant();
  await using api = await sealedApi(tenant);
  const probe = await deployProbe(tenant);
  await probe.run(`memory.mark = 'same'`);
  await setSecret(tenant, 'KEY', { value: 'second-value-0123456789', hosts: [api.host] });
  await probe.run(fetching(api.url));
  expect([api.seen, await probe.run('return memory.mark')]).toEqual([
    ['Bearer second-value-0123456789'],
    'same',
  ]);
});

test('with `env`, it gets only those secrets, in variables, arguments and files', async () => {
  const tenant = await newTenant();
  await setSecret(tenant, 'NAMED', { value: 'named-value' });
  await setSecret(tenant, 'FILED', { value: 'filed-value' });
  await setSecret(tenant, 'OTHER', { value: 'other-value' });
  const settings = {
    env: { TOKEN: { secret: 'NAMED' } },
    args: ['--token=${TOKEN}', '${OTHER}'],
    config_files: { key: { secret: 'FILED' } },
  };
  const probe = await deployProbe(tenant, settings);
  const seen = `const { TOKEN, NAMED, OTHER } = process.env; return [TOKEN, NAMED, OTHER, ...process.argv.slice(2), await sh('cat key')]`;
  expect(JSON.parse(await probe.run(seen))).toEqual([
    'named-value',
    null,
    null,
    '--token=named-value',
    '${OTHER}',
    'filed-value',
  ]);
});

test('a secret that it prints is not in the trace', async () => {
  const tenant = await newTenant();
  await setSecret(tenant, 'PEM', { value: `-----BEGIN-----\n${'Ab1'.repeat(20)}\n-----END-----` });
  const probe = await deployProbe(tenant);
  const answer = await probe.attempt(
    `for (const line of process.env.PEM.split('\\n')) console.error(line), await sleep(20)`,
  );
  const trace = JSON.stringify(await tenant.traceOf(answer));
  expect(trace).toContain('-----END-----');
  expect(trace).not.toContain('Ab1Ab1');
});

test('a secret that is named but not set is refused, with the command that sets it', async () => {
  const { body } = await (
    await newTenant()
  ).tryDeploy({ 'server.py': '' }, { env: { KEY: { secret: 'MISSING' } } });
  expect(body.detail).toContain('berth secrets set MISSING');
});

test("a tenant's own code reaches its project's tables", async () => {
  const { tenant, probe } = await deployedProbe();
  await tenant.api('POST', '/sql', { query: 'create table notes (id int primary key)' });
  await tenant.api('POST', '/sql', { query: 'insert into notes values (7)' });
  const headers = `{ authorization: 'Bearer ' + process.env.BERTH_SECRET_KEY, 'content-type': 'application/json' }`;
  const send = `fetch(process.env.BERTH_URL + '/sql', { method: 'POST', headers: ${headers}, body: '{"query":"select id from notes"}' })`;
  expect(await probe.run(`return await (await ${send}).text()`)).toContain('"id":7');
});
