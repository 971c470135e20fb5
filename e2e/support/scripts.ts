import type { Endpoint } from './endpoint.ts';
import { serverWith } from './sources.ts';
import type { Tenant } from './tenant.ts';

/** `send` and `read` fetch `url`, so a mock server counts their runs, and can hold them. Only `read` may be repeated. */
const DESK = serverWith({
  echo: 'return text(JSON.stringify(input));',
  'orders @IsReadOnly()':
    'const value = { orders: [{ id: 1, total: 5 }, { id: 2, total: 500 }] }; return { content: [], structuredContent: value };',
  send: `await fetch(input.url); return text('sent');`,
  'read @IsReadOnly()': `await fetch(input.url); return text('read');`,
  long: `yield { progress: 1 }; if (input.url) await fetch(input.url); return text('long');`,
  fail: `throw new Error('No such order.');`,
  who: 'return text(ctx.caller.id);',
});

/** Deploys `DESK` as `app`, and resolves to a server that runs scripts over it. */
export async function withScripts(tenant: Tenant, settings: object = {}): Promise<Endpoint> {
  await tenant.deploy(DESK, { state: 'shared' });
  return await tenant.deploy(undefined as never, {
    slug: 'code',
    compose: { servers: ['app'], mode: 'code' },
    ...settings,
  });
}
