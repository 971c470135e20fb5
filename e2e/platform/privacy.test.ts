import { NOT_CAPTURED } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { deployFunction, handler, HELLO } from '../support/functions.ts';
import { serverWith } from '../support/sources.ts';
import { accept, declaring, ELICITS, newestTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const CARD = 4_111_111_111_111_111;

/** All that a member can read of the project's calls, as one text. */
async function everythingShown(tenant: Tenant): Promise<string> {
  const get = async (path: string) => (await tenant.api('GET', path)).body;
  await get('/charts');
  const lists = ['/traces', '/tasks', '/exceptions', '/entries?type=log', '/entries?type=exception'];
  const [traces, tasks, ...rest] = await Promise.all(lists.map(get));
  const details = await Promise.all([
    ...traces.data.map(({ id }: { id: string }) => get(`/traces/${id}`)),
    ...tasks.data.map(({ id }: { id: string }) => get(`/tasks/${id}`)),
  ]);
  return JSON.stringify([traces, tasks, rest, details]);
}

test('a redacted key is hidden in logs, thrown messages and progress, with or without its name', async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { redact_keys: ['card_number'] });
  const server = await tenant.deploy(
    serverWith({
      pay: `console.log('paying', input); console.log('bare', input.card_number);
        console.log({ password: 987654321, credentials: { pass: 'made-up' + 'inside' }, city: 'Oslo' });
        yield { progress: 1, message: 'charging ' + JSON.stringify({ cardNumber: 5500000000000004 }) };
        throw new Error('declined ' + JSON.stringify({ card_number: [input.card_number, 5500000000000004] }));`,
    }),
  );
  const answer = await server.call('pay', { card_number: CARD });
  expect(JSON.stringify(answer.body)).toContain(String(CARD));
  await tenant.api('PUT', '/recording', {});

  const shown = await everythingShown(tenant);
  for (const kept of ['paying', 'bare', 'Oslo', 'charging', 'declined']) expect(shown).toContain(kept);
  for (const hidden of [CARD, 5_500_000_000_000_004, 987_654_321, 'made-upinside'])
    expect(shown).not.toContain(String(hidden));
});

test('a value is hidden where console.log is given it after its key', async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { redact_keys: ['card_number'] });
  const server = await tenant.deploy(
    serverWith({
      pay: `console.log('card_number', ${CARD}, 'in Oslo');
        console.log('the password %s is short', 'made' + 'up');
        console.error('no token', new Error('Timed' + 'Out'));
        return text('paid');`,
    }),
  );
  const shown = JSON.stringify(await tenant.traceOf(await server.call('pay')));
  expect(shown).toContain('card_number [redacted] in Oslo');
  expect(shown).toContain('the password [redacted] is short');
  expect(shown).toContain('no token Error: TimedOut');
});

test('a redacted argument stays hidden after its call has asked a question', async () => {
  const { tenant, server } = await deployed(
    serverWith({
      pay: `await ctx.elicit('Pay?', z.object({})); console.log('bare', input.password); return text('paid');`,
    }),
  );
  const input = { password: 'open sesame' };
  const { inputRequests, requestState } = (await server.call('pay', input, declaring(ELICITS))).body.result;
  const inputResponses = { [Object.keys(inputRequests)[0]!]: accept({}) };
  const params = { name: 'pay', arguments: input, inputResponses, requestState };
  const trace = await tenant.traceOf(await server.send('tools/call', params, declaring(ELICITS)));
  expect(JSON.stringify(trace)).toContain('bare [redacted]');
});

test("a redacted argument's completion shows neither what was typed nor the suggestions", async () => {
  const { tenant, server } = await deployed({
    'server.ts': `import { McpResource, McpServer } from '@berth/mcp';
      class Card extends McpResource {
        uri() { return 'cards://{card_number}'; }
        complete({ value }) { console.log('typed', value, 'so far'); return ['${CARD}']; }
        async handle() { return 'Ada'; }
      }
      export default class Cards extends McpServer { protected resources = [Card]; }`,
  });
  await tenant.api('PUT', '/recording', { redact_keys: ['card_number'] });
  const answer = await server.send('completion/complete', {
    ref: { type: 'ref/resource', uri: 'cards://{card_number}' },
    argument: { name: 'card_number', value: '41111111' },
  });
  expect(answer.body.result.completion.values).toEqual([String(CARD)]);
  const shown = JSON.stringify(await tenant.traceOf(answer));
  expect(shown).toContain('typed [redacted] so far');
  expect(shown).not.toContain('11111111');
});

test("a redacted key is hidden in a resource's URI, as a parameter or as a part of its template", async () => {
  const { tenant, server } = await deployed({
    'server.ts': `import { McpResource, McpServer } from '@berth/mcp';
      class Card extends McpResource {
        uri() { return 'cards://{card_number}/holder'; }
        async handle() { return 'Ada'; }
      }
      export default class Cards extends McpServer { protected resources = [Card]; }`,
  });
  await tenant.api('PUT', '/recording', { redact_keys: ['card_number'] });
  await server.send('resources/read', { uri: `cards://${CARD}/holder` });
  await server.send('resources/read', { uri: `other://pay?card_number=${CARD}` });

  const shown = await everythingShown(tenant);
  expect(shown).toContain('cards://[redacted]/holder');
  expect(shown).not.toContain(String(CARD));
});

test('what was not to be captured is in no error, and does not appear when capture is turned on', async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { capture_payloads: false });
  const server = await tenant.deploy(
    serverWith({
      refuse: 'return McpResponse.error(`No ${input.who}`);',
      raise: 'throw new TypeError(`No ${input.who}`);',
      'greet @LongRunning()': 'return text(`Hello ${input.who}`);',
      'fail @LongRunning()': 'await ctx.step("look", () => { throw new Error(`No ${input.who}`); });',
    }),
  );
  for (const tool of ['refuse', 'raise', 'greet', 'fail']) await server.call(tool, { who: 'Lovelace' });
  await tenant.api('PUT', '/recording', { capture_payloads: true });
  const failed = await newestTask(tenant, 'failed');

  expect(failed).toMatchObject({ input: NOT_CAPTURED, output: NOT_CAPTURED });
  expect(await everythingShown(tenant)).not.toContain('Lovelace');
  expect((await tenant.api('GET', '/exceptions')).body.data).toContainEqual(
    expect.objectContaining({ type: 'TypeError', file: 'server.ts', line: 5 }),
  );
  const retry = await tenant.api('POST', `/tasks/${failed.id}/retry`, {});
  expect(retry.body.input).toBe(NOT_CAPTURED);
  await eventually(async () =>
    expect((await tenant.api('GET', `/tasks/${retry.body.id}`)).body.status).toBe('failed'),
  );
  expect(await everythingShown(tenant)).not.toContain('Lovelace');
});

test('a key that was redacted when a task was made stays so in its retry', async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { redact_keys: ['card_number'] });
  const server = await tenant.deploy(
    serverWith({
      'pay @LongRunning()': `console.log('bare', input.card_number); throw new Error('declined ' + input.card_number);`,
    }),
  );
  await server.call('pay', { card_number: CARD });
  await tenant.api('PUT', '/recording', { redact_keys: [] });
  const retry = await tenant.api('POST', `/tasks/${(await newestTask(tenant, 'failed')).id}/retry`, {});
  await eventually(async () =>
    expect((await tenant.api('GET', `/tasks/${retry.body.id}`)).body.status).toBe('failed'),
  );
  expect(await everythingShown(tenant)).not.toContain(String(CARD));
});

test("without capture, a function's trace has nothing of its query, its body or its error", async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { capture_payloads: false });
  const failing = await deployFunction(tenant, handler('throw new Error(await request.text());'));
  await tenant.traceOf(await failing.call('/?who=Lovelace', { method: 'POST', body: 'Lovelace' }));

  expect(await everythingShown(tenant)).not.toContain('Lovelace');
});

test("with capture off, nothing of a function's path is recorded", async () => {
  const tenant = await newTenant();
  await tenant.api('PUT', '/recording', { capture_payloads: false });
  const trace = await tenant.traceOf(
    await (await deployFunction(tenant, HELLO)).call('/patients/ann-private'),
  );
  expect(JSON.stringify(trace)).not.toContain('ann-private');
});
