import { serverWith } from '@berth/e2e/support/sources';
import { newTenant } from '@berth/e2e/support/tenant';
import { countTokens } from 'gpt-tokenizer';
import { Berth } from '../support/berth.ts';
import { atMost, median, rounded } from '../support/report.ts';

const MEMBERS = 10;
const TOOLS_EACH = 100;

const ORDERS = `return text(JSON.stringify({ orders: Array.from({ length: 10_000 }, (_, id) =>
  ({ id, customer: 'customer-' + (id * 7919) % 1000 + '@example.com', status: id % 2000 ? 'delivered' : 'disputed', total: (id * 37) % 900, currency: 'EUR' })) }));`;
const SCRIPT = `const { orders } = JSON.parse(await tools.shop0_orders());
return orders.filter((order) => order.status === 'disputed');`;

const tokensOf = (value: unknown) => countTokens(JSON.stringify(value));

/** What code mode saves a model, in o200k_base tokens, and what a script costs in time. */
export default async function codeMode(running: AsyncDisposableStack): Promise<void> {
  const tenant = await newTenant((await Berth.start('services', running)).gateway);
  const others = Array.from({ length: TOOLS_EACH - 1 }, (_each, index) => [
    `tool${index}`,
    'return text(1);',
  ]);
  const servers = Array.from({ length: MEMBERS }, (_each, index) => `shop${index}`);
  for (const slug of servers)
    await tenant.deploy(serverWith({ orders: ORDERS, ...Object.fromEntries(others) }), { slug });
  const server = await tenant.deploy(undefined as never, {
    slug: 'code',
    compose: { servers, mode: 'code' },
  });

  const definitions = tokensOf((await server.send('tools/list')).body.result.tools);
  const whole = await server.text('shop0_orders');
  const filtered = await server.text('run_code', { code: SCRIPT });
  if ((JSON.parse(filtered) as unknown[]).length !== 5) throw new Error(`The script gave ${filtered}`);
  const timeOf = async (code: string) => {
    const times: number[] = [];
    for (let round = 0; round < 9; round++) {
      const start = performance.now();
      await server.text('run_code', { code });
      times.push(performance.now() - start);
    }
    return rounded(median(times));
  };
  const [without, withScript] = [countTokens(whole), countTokens(SCRIPT) + countTokens(filtered)];
  console.table({
    'Bytes of the whole result': whole.length,
    'Tokens of the whole result': without,
    'Tokens of the script and its result': withScript,
    'Tokens saved': without - withScript,
    'ms, a script of one call': await timeOf('return tools.shop0_tool0();'),
    'ms, a script of 50 calls in turn': await timeOf(
      'for (let n = 0; n < 50; n++) await tools.shop0_tool0();',
    ),
  });
  atMost(`Tokens of definitions, for ${MEMBERS * TOOLS_EACH} tools`, definitions, 1000);
}
