import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { deployedProbe, deployProbe, PROBE, type Probe } from '../support/process-servers.ts';
import { accepting, ERAS, paramsHeard } from '../support/sdk-clients.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const FORM = `{ message: 'Name?', requestedSchema: { type: 'object', properties: { name: { type: 'string' } } } }`;

let tenant: Tenant;
let probe: Probe;
beforeAll(async () => {
  ({ tenant, probe } = await deployedProbe({ long_running: ['long'] }));
});

const traceText = async (answer: Parameters<Tenant['traceOf']>[0]) =>
  JSON.stringify(await tenant.traceOf(answer));

test('a server says its kind, runtime and state', async () => {
  const { body } = await tenant.api('GET', '/servers/app');
  expect(body).toMatchObject({ kind: 'code', runtime: 'process', state: 'per_caller' });
});

describe.each(ERAS)('a client of %s', (_era, connect) => {
  test('is asked its questions', async () => {
    await using client = await connect(probe, { elicitation: accepting({ name: 'Ada' }) });
    const code = `return (await ask('elicitation/create', ${FORM})).content.name`;
    expect(await client.text('run', { code })).toBe('Ada');
  });

  test('hears its logs', async () => {
    await using client = await connect(probe);
    await client.wantLogs('debug');
    await client.call('run', { code: `notify('message', { level: 'warning', data: 'careful' })` });
    expect(paramsHeard(client, 'message')).toMatchObject([{ level: 'warning', data: 'careful' }]);
  });
});

test('progress reaches the caller', async () => {
  const response = await probe.open(
    'tools/call',
    { name: 'run', arguments: { code: 'progress(7); await sleep(100)' } },
    { meta: { progressToken: 'mine' } },
  );
  expect(await response.text()).toContain('{"progressToken":"mine","progress":7}');
});

test('a long tool runs as a task, in the process that has the files of its caller', async () => {
  await probe.run(`memory.note = 'kept'`);
  const task = await ExtensionTask.start(probe, 'long', { code: 'progress(1); return memory.note' });
  expect(await task.text()).toBe('kept');
});

test('cancelling a task reaches the server', async () => {
  const code = `memory.task = 'running'; await cancelled; memory.task = 'cancelled'`;
  const task = await ExtensionTask.start(probe, 'long', { code });
  await eventually(async () => expect(await probe.run('return memory.task')).toBe('running'));
  await task.send('cancel');
  await eventually(async () => expect(await probe.run('return memory.task')).toBe('cancelled'));
});

test.each([
  ['a line of text', String.raw`'Starting up\n'`],
  ['text with no line break', `'50% done...'`],
  ['JSON that is not MCP', String.raw`'{"id":1,"result":null}\nnull\n[1]\n'`],
  [
    'a message with nothing in it',
    String.raw`'{"jsonrpc":"2.0","method":"notifications/progress","params":null}\n'`,
  ],
  [
    'a message that nests without end',
    String.raw`'{"jsonrpc":"2.0","method":"notifications/message","params":{"data":' + '['.repeat(9e4) + ']'.repeat(9e4) + '}}\n'`,
  ],
  ['bytes that are not text', 'Buffer.from([0xff, 0xfe, 0, 10])'],
])('%s on standard output harms no call', async (_what, output) => {
  expect(await probe.run(`process.stdout.write(${output}); return 'fine'`)).toBe('fine');
});

test('standard error goes to the trace of the call', async () => {
  const answer = await probe.attempt(`console.error('seen' + ' on stderr')`);
  await eventually(async () => expect(await traceText(answer)).toContain('seen on stderr'));
});

test('a result that is too large names the limit, and the process goes on', async () => {
  const { body } = await probe.attempt(`memory.large = 'kept'; return 'x'.repeat(9 * 1024 * 1024)`);
  expect(body.result._meta['berth/error']).toBe('result_too_large');
  expect(await probe.run('return memory.large')).toBe('kept');
});

test('a crash ends the call with its exit code, and the next call starts afresh', async () => {
  const { probe: own } = await deployedProbe();
  expect(textOf(await own.attempt('process.exit(3)'))).toContain('exit code 3');
  expect((await own.attempt('')).body.result._meta['berth/state-lost']).toContain('it crashed');
});

test("in a shared process, a question is put to nobody while another caller's call is running", async () => {
  const { tenant: owner, probe: shared } = await deployedProbe({ state: 'shared' });
  const other = shared.as((await owner.newToken(['mcp'])).token);
  const asking = shared.run(`memory.began = true; await new Promise((go) => (memory.go = go));
    const answer = await ask('elicitation/create', ${FORM}); memory.done(); return answer.message`);
  await eventually(async () => expect(await shared.run('return memory.began')).toBe('true'));
  await using client = await ERAS[0]![1](other, { elicitation: accepting({ name: 'Stranger' }) });
  await client.call('run', { code: 'memory.go(); await new Promise((done) => (memory.done = done))' });
  expect(await asking).toContain('can be sent only while a request is being handled');
});

test("a deploy's report says which tool has gone", async () => {
  const { tenant: owner } = await deployedProbe();
  const { body } = await owner.tryDeploy(
    { 'server.js': PROBE.replace(`, 'long'`, '') },
    { runtime: 'process', strict: true },
  );
  expect(body).toMatchObject({ code: 'breaking_change', detail: expect.stringContaining('long') });
});

test.each([
  ['throws', `console.error('Loading'); throw new Error('API_URL is not set')`, 'Error: API_URL is not set'],
  [
    'complains and exits',
    `console.log('A token is required'); console.log('Bye'); process.exit(2)`,
    'A token is required',
  ],
  ['ends without a word', '', 'it ended with exit code 0'],
])('the error of a server that %s begins with the cause', async (_what, source, cause) => {
  const { body } = await (await newTenant()).tryDeploy({ 'server.js': source }, { runtime: 'process' });
  expect(body.detail.split('\n')[0]).toContain(`The server failed to start: ${cause}`);
});

test('a server that fails for want of a variable is told how to get it', async () => {
  const files = { 'server.js': `throw new Error('Set REGION_ID and SHOP_API_KEY')` };
  const { body } = await (
    await newTenant()
  ).tryDeploy(files, { runtime: 'process', vars: { REGION_ID: 'eu' } });
  expect(body.detail).toContain('--secret SHOP_API_KEY');
});

test('a list that always has new tools is refused', async () => {
  const endless = PROBE.replace(
    `'tools/list': () => ({`,
    `'tools/list': (id) => ({ nextCursor: 'x'.repeat(1e6) + id, tools: [{ name: 't' + id }] }), replaced: () => ({`,
  );
  const { body } = await (await newTenant()).tryDeploy({ 'server.js': endless }, { runtime: 'process' });
  expect(body.detail).toContain('tools/list does not end');
});

test('a command that does not exist is named', async () => {
  const { body } = await (await newTenant()).tryDeploy({ 'notes.txt': '' }, { command: ['nonesuch'] });
  expect(body.detail).toContain('there is no program nonesuch');
});

describe('a server on a port inside its sandbox', () => {
  const OVER_HTTP = `
    const child = require('node:child_process').spawn('node', [__dirname + '/probe.js']);
    const waiting = new Map();
    require('node:readline').createInterface({ input: child.stdout }).on('line', (line) => waiting.get(JSON.parse(line).id)?.(line));
    let session = 0;
    require('node:http').createServer(async (request, response) => {
      if (request.url === '/forget') return response.end(String(++session));
      if (request.url !== '/mcp' || request.method !== 'POST') return response.writeHead(404).end();
      const message = await require('node:stream/consumers').json(request);
      if (message.method !== 'initialize' && request.headers['mcp-session-id'] !== 's' + session)
        return response.writeHead(request.headers['mcp-session-id'] ? 404 : 400).end();
      child.stdin.write(JSON.stringify(message) + '\\n');
      if (message.id === undefined) return response.writeHead(202).end();
      waiting.set(message.id, (line) => response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': 's' + session }).end(line));
    }).listen(80);`;
  const deploy = async () =>
    await deployProbe(await newTenant(), {}, { 'server.js': OVER_HTTP, 'probe.js': PROBE });

  test('is found, though every caller has the same port', async () => {
    const [one, other] = await Promise.all([deploy(), deploy()]);
    await one.run(`memory.who = 'one'`);
    expect([await one.run('return memory.who'), await other.run('return memory.who')]).toEqual(['one', '']);
  });

  test('gets a new session when it has ended ours', async () => {
    const server = await deploy();
    await server.run(`await fetch('http://localhost/forget')`);
    expect(await server.run(`return 'again'`)).toBe('again');
  });
});
