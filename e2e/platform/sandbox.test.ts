import { textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { ROOT } from '../support/platform.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';

const UNRULY = serverWith(
  {
    spin: `console.log('about to spin'); for (;;);`,
    'spin-async': 'for (;;) await null;',
    'spin-politely': 'for (;;) { for (let i = 0; i < 2e7; i++); await sleep(0); }',
    'spin-task': 'yield { progress: 1 }; for (;;);',
    heap: 'const kept = []; for (;;) kept.push(new Array(1e5).fill(kept.length + 0.5));',
    buffers: 'const kept = []; for (;;) { kept.push(new Uint8Array(2 ** 24).fill(1)); await sleep(5); }',
    huge: `return text('x'.repeat(9 * 2 ** 20));`,
    work: 'for (let n = 1; n <= 30; n++) { const end = Date.now() + 30; while (Date.now() < end); yield { progress: n }; } return text("done");',
    wait: `await fetch(input.url); return text('waited');`,
    'wait-task': `yield { progress: 1 }; await fetch(input.url); return text('waited');`,
    count: 'return text(++calls);',
  },
  'let calls = 0;',
);

const failureOf = ({ body }: { body: any }) => [body.result?._meta?.['berth/error'], textOf({ body })];

describe('a runaway gets an error that names its limit, and the next call works', () => {
  const cpu = ['cpu_limit', expect.stringContaining('300 ms (limits.cpu_ms)')];
  test.each([
    ['spin', 300, cpu],
    ['spin-async', 300, cpu],
    ['spin-politely', 300, cpu],
    ['spin-task', 300, cpu],
    ['heap', 10_000, ['memory_limit', expect.stringMatching(/heap_mb|resident_mb/)]],
    ['buffers', 10_000, ['memory_limit', expect.stringContaining('512 MB (resident_mb)')]],
    ['huge', 10_000, ['result_too_large', expect.stringContaining('8 MB (result_bytes)')]],
  ])('%s', async (tool, cpu_ms, failure) => {
    const { server } = await deployed(UNRULY, { limits: { cpu_ms } });
    expect(failureOf(await server.call(tool))).toEqual(failure);
    expect(await server.text('count')).toBe('1');
  });
});

test("another tenant's calls, and its module state, go on through a runaway", async () => {
  const [{ server: unruly }, { server: other }] = await Promise.all([deployed(UNRULY), deployed(UNRULY)]);
  const runaway = { ended: false };
  const call = unruly.call('spin').finally(() => (runaway.ended = true));
  let calls = 0;
  while (!runaway.ended) expect(await other.text('count')).toBe(String(++calls));
  expect(failureOf(await call)[0]).toBe('cpu_limit');
  expect(await other.text('count')).toBe(String(calls + 1));
});

test('a call that dies beside a runaway gets an error of its own, and a task is spared', async () => {
  const { server } = await deployed(UNRULY, { limits: { cpu_ms: 300 } });
  await using outside = await gate();
  const [bystander, task] = [
    server.call('wait', { url: outside.url }),
    server.text('wait-task', { url: outside.url }),
  ];
  await outside.reached(2);
  expect(failureOf(await server.call('spin'))[0]).toBe('cpu_limit');
  expect(failureOf(await bystander)[0]).toBe('neighbour_failed');
  outside.open();
  expect(await task).toBe('waited');
});

test("a task's CPU budget starts again at each yield", async () => {
  const { server } = await deployed(UNRULY, { limits: { cpu_ms: 300 } });
  expect(await server.text('work')).toBe('done');
});

test("a runaway's last words reach its trace", async () => {
  const { tenant, server } = await deployed(UNRULY, { limits: { cpu_ms: 100 } });
  expect(JSON.stringify(await tenant.traceOf(await server.call('spin')))).toContain('about to spin');
});

test('a task that outlasts its wall time is ended', async () => {
  const { server } = await deployed(UNRULY, { limits: { task_wall_ms: 300 } });
  await using outside = await gate();
  const failure = failureOf(await server.call('wait-task', { url: outside.url }));
  expect(failure).toEqual(['wall_time_limit', expect.stringContaining('300 ms (limits.task_wall_ms)')]);
});

test('steady honest load never trips the watchdog, and no reply goes astray', async () => {
  const { server } = await deployed(ECHO, { limits: { cpu_ms: 100 } });
  const caller = async (name: number) => {
    for (let n = 0; n < 40; n++)
      expect(await server.text('echo', { text: `${name}-${n}` })).toBe(`${name}-${n}`);
  };
  await Promise.all(Array.from({ length: 24 }, (_, name) => caller(name)));
});

test("code sees neither the host's files nor its environment", async () => {
  const files = serverWith(
    { look: 'return text(JSON.stringify([process.env, existsSync(input.path)]));' },
    `import { existsSync } from 'node:fs';`,
  );
  const { server } = await deployed(files, { vars: { OWN: '1' } });
  expect(JSON.parse(await server.text('look', { path: `${ROOT}package.json` }))).toEqual([
    { OWN: '1', BERTH_URL: expect.any(String), BERTH_SECRET_KEY: expect.stringMatching(/^sealed-/) },
    false,
  ]);
});

test('two servers of one project share no process, even with the same code', async () => {
  const files = serverWith({ count: 'return text((globalThis.calls = (globalThis.calls ?? 0) + 1));' });
  const { tenant, server } = await deployed(files);
  const twin = await tenant.deploy(files, { slug: 'twin' });
  expect([await server.text('count'), await server.text('count'), await twin.text('count')]).toEqual([
    '1',
    '2',
    '1',
  ]);
});

test('more timers than workerd allows can be live at once, and fire in order', async () => {
  const body = `for (let n = 0; n < 12000; n++) AbortSignal.timeout(60000);
    const order = []; await Promise.all([30, 10, 20].map((ms) => sleep(ms * 3).then(() => order.push(ms)))); return text(order);`;
  const { server } = await deployed(serverWith({ timers: body }), { limits: { cpu_ms: 5000 } });
  expect(await server.text('timers')).toBe('10,20,30');
});

describe('state', () => {
  const COUNTER = serverWith(
    { count: 'return text(++calls);', slow: 'yield { progress: 1 }; return text(++calls);' },
    'let calls = 0;',
  );

  test.each([
    ['stateless', ['1', '2', '1']],
    ['shared', ['1', '2', '3']],
    ['per_caller', ['1', '1', '2']],
  ])('%s decides which calls share a process', async (state, counts) => {
    const { tenant, server } = await deployed(COUNTER, { state });
    const other = server.as((await tenant.newToken(['mcp'])).token);
    expect([await server.text('count'), await other.text('count'), await server.text('slow')]).toEqual(
      counts,
    );
  });
});

test('a redeploy lets running calls and tasks finish on their own version', async () => {
  const { tenant, server } = await deployed(UNRULY);
  await using outside = await gate();
  const running = ['wait', 'wait-task'].map((tool) => server.text(tool, { url: outside.url }));
  await outside.reached(2);
  await tenant.deploy(ECHO);
  expect(await server.text('echo', { text: 'new' })).toBe('new');
  outside.open();
  expect(await Promise.all(running)).toEqual(['waited', 'waited']);
});

test("WebAssembly's asynchronous functions finish", async () => {
  const { server } = await deployed(
    serverWith(
      {
        add: `const { compile, instantiate, instantiateStreaming } = WebAssembly;
          const instances = [early.instance, await instantiate(await compile(adder)), (await instantiateStreaming(new Response(adder))).instance];
          return text([...instances.map(({ exports }) => exports.add(2, 3)), await compile(new Uint8Array(4)).catch(({ name }) => name)]);`,
      },
      `const adder = Buffer.from('AGFzbQEAAAABBwFgAn9/AX8DAgEABwcBA2FkZAAACgkBBwAgACABags=', 'base64'), early = await WebAssembly.instantiate(adder);`,
    ),
  );
  expect(await server.text('add')).toBe('5,5,5,CompileError');
});
