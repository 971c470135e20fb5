import { DeployedServer } from '@berth/contracts';
import { mockServer } from '../support/mock-server.ts';
import { deployed, newTenant } from '../support/tenant.ts';

/** A kit server whose tools have these shapes, and fetch `url` if they are given one. */
const withTools = (tools: Record<string, string>) => ({
  'server.ts': `import { McpResponse, McpServer, McpTool } from '@berth/mcp'; import { z } from 'zod';
    export default class extends McpServer { tools = [${Object.entries(tools)
      .map(
        ([name, shape]) => `class extends McpTool {
        name() { return '${name}'; }
        schema() { return z.object({ url: z.string().optional(), ${shape} }); }
        async handle({ url }) { if (url) await fetch(url); return McpResponse.text('${name}'); } }`,
      )
      .join()}]; }`,
});

const FIRST = withTools({
  search: 'q: z.string(), lang: z.string().optional(), token: z.string().optional()',
  old: '',
});
const BREAKING = withTools({
  search: 'q: z.string().regex(/^[a-z]+$/), lang: z.string(), token: z.string().length(3).optional()',
  'new.tool': '',
});

test('a dry run says which recorded calls would be refused, runs no handler, and changes nothing', async () => {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(FIRST);
  const lacking = await server.call('search', { q: 'a', url: outside.url });
  await server.call('search', { q: 'B' });
  await server.call('search', { q: 'c', lang: 'en', token: 'abc' });
  await server.call('search', { q: 7 });
  await tenant.traceOf(await server.call('old'));

  const { status, body } = await tenant.tryDeploy(BREAKING, { dry_run: true });
  const { report, version } = DeployedServer.parse(body);
  expect([status, version, report.compared_to, report.breaking]).toEqual([200, 2, 1, true]);
  expect(report.calls).toMatchObject({ checked: 5, refused: 3, unchecked: 0 });
  expect(report.calls.refusals.map(({ message }) => message)).toEqual([
    '`search` now needs `lang`: 2 of the last 4 calls lack it',
    '`search` is stricter about `q` (pattern): 1 of the last 4 calls would be refused',
    '`old` is gone: 1 of the last 1 call would fail',
  ]);
  expect(report.calls.refusals[0]!.trace_ids).toContain(lacking.headers.get('berth-trace-id'));
  expect(report.changes).toEqual(
    expect.arrayContaining([
      { of: 'tool', name: 'search', breaking: true, message: '`search`: input `lang` is now required' },
      { of: 'tool', name: 'new.tool', breaking: false, message: '`new.tool` is new' },
    ]),
  );
  expect(report.clients).toEqual([expect.stringContaining('new.tool')]);
  expect(report.tokens.now).toBeGreaterThan(report.tokens.before!);
  expect([outside.requests.length, await server.text('old')]).toEqual([1, 'old']);
  expect((await tenant.api('GET', '/servers/app/versions')).body.data).toHaveLength(1);
});

test('strict refuses a breaking deploy, and lets a safe one through', async () => {
  const { tenant, server } = await deployed(withTools({ old: '' }));
  const refused = await tenant.tryDeploy(withTools({ renamed: '' }), { strict: true });
  expect([refused.status, refused.body]).toMatchObject([
    409,
    { code: 'breaking_change', detail: expect.stringContaining('`old` is gone') },
  ]);
  await tenant.deploy(withTools({ old: 'more: z.string().optional()', added: '' }), { strict: true });
  expect(await server.text('added')).toBe('added');
});

test('a strict refusal names a tool that is gone once, with its calls', async () => {
  const { tenant, server } = await deployed(withTools({ old: '' }));
  await tenant.traceOf(await server.call('old'));
  const { body } = await tenant.tryDeploy(withTools({ renamed: '' }), { strict: true });
  expect(body.errors).toMatchObject([{ message: '`old` is gone: 1 of the last 1 call would fail' }]);
});

test('the dry run of a new server makes none', async () => {
  const tenant = await newTenant();
  expect((await tenant.tryDeploy(FIRST, { dry_run: true })).body).toMatchObject({
    id: null,
    version: 1,
    report: { compared_to: null, breaking: false },
  });
  expect((await tenant.api('GET', '/servers')).body.data).toEqual([]);
});

test('a pattern that never ends leaves the calls unchecked, and the deploy goes on', async () => {
  const { tenant, server } = await deployed(withTools({ search: 'q: z.string()' }));
  await tenant.traceOf(await server.call('search', { q: `${'a'.repeat(60)}!` }));
  const { status, body } = await tenant.tryDeploy(withTools({ search: 'q: z.string().regex(/^(a+)+\\1$/)' }));
  expect([status, body.report.calls]).toMatchObject([201, { checked: 0, unchecked: 1 }]);
});
