import { savePolicy } from '@berth/e2e/support/policies';
import { Berth, echoServer } from '../support/berth.ts';
import { costsOf } from '../support/cost.ts';
import type { Contender } from '../support/peers.ts';
import { atMost, rounded } from '../support/report.ts';

/** All are for the tool that is called, none can be settled by the tool alone, and none matches. */
const CONDITIONS = [
  `args.text.startsWith('DROP')`,
  `args.text.contains('password')`,
  `args.text.matches('(?i)^(delete|truncate) ')`,
  'size(args.text) > 1000',
  `args.text in ['rm', 'reboot']`,
  'has(args.amount) && args.amount > 100',
  `'contractors' in caller.groups`,
  `caller.kind == 'anonymous'`,
  `caller.email.endsWith('@example.org')`,
  `'sends' in tool.labels && 'untrusted' in seen`,
];

/** CPU of an echo call with ten rules, beside the same server on the same node with none. */
export default async function rules(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('services', running);
  // One server takes both policies in turn, since two processes can differ by as much as the target allows.
  const { tenant, ...echo } = await berth.deploy(echoServer());
  const under = (name: string, policy: object): Contender => ({
    ...echo,
    name,
    prepare: () => savePolicy(tenant, policy),
    pids: () => berth.pids(),
    settled: (calls) => berth.settled(calls),
  });
  const plain = under('No policy', {});
  const ruled = under('Ten rules', {
    tools: { echo: { labels: ['sends'] } },
    rules: CONDITIONS.map((when) => ({ when, then: 'deny' })),
  });
  const costs = await costsOf([plain, ruled], 15, 2);
  console.table(
    Object.fromEntries(
      [plain, ruled].map((each) => [each.name, { 'CPU µs a call': rounded(costs.of(each).cpu) }]),
    ),
  );
  atMost('Ten rules: CPU, of a call with none', costs.ratio(ruled, plain, 'cpu'), 1.1);
}
