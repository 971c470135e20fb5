import * as fc from 'fast-check';
import { isReachable } from '../src/egress/addresses.ts';
import { EgressGuard } from '../src/egress/guard.ts';
import { tcpTarget } from '../src/egress/outbound.ts';

// Nothing here makes a connection or a DNS query.

const guardFor = (granted: string[], ...addresses: string[]) =>
  new EgressGuard(granted, {}, async () =>
    addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
  );

test.each([
  '0.0.0.0',
  '10.1.2.3',
  '100.64.0.1',
  '127.0.0.1',
  '169.254.169.254',
  '172.31.255.255',
  '192.168.0.1',
  '192.0.0.192',
  '198.18.0.1',
  '224.0.0.1',
  '240.0.0.1',
  '255.255.255.255',
  '::',
  '::1',
  'fe80::1',
  'fc00::1',
  'fd00:ec2::254',
  'fec0::1',
  'ff02::1',
  '2001:db8::1',
  '::ffff:10.0.0.1',
  '::8.8.8.8',
  '64:ff9b::a00:1',
  '2002:a00:1::',
  '2001::1',
])('%s is not public', (address) => {
  expect(isReachable(address, [])).toBe(false);
});

test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8'])(
  '%s is public',
  (address) => {
    expect(isReachable(address, [])).toBe(true);
  },
);

test('an IPv4 address is judged the same when it is mapped into IPv6', async () => {
  await fc.assert(
    fc.property(fc.ipV4(), (address) =>
      expect(isReachable(`::ffff:${address}`, [])).toBe(isReachable(address, [])),
    ),
    { seed: 1, numRuns: 500 },
  );
});

test('only the addresses that passed are pinned for the connection', async () => {
  const { lookup } = await guardFor([], '10.0.0.1', '8.8.8.8', '::1').check('mixed.example');
  const pinned = await new Promise((resolve) =>
    lookup('mixed.example', { all: true }, (_error, all) => resolve(all)),
  );
  expect(pinned).toEqual([{ address: '8.8.8.8', family: 4 }]);
});

test('a refusal does not send what the name resolved to', async () => {
  const refusal = await guardFor([], '10.9.8.7').check('db.internal').catch(String);
  expect(refusal).toMatch(/db\.internal is refused/);
  expect(refusal).not.toContain('10.9.8.7');
});

test('a grant opens its range or its name, and no other', async () => {
  await expect(guardFor(['10.0.0.0/24'], '10.0.0.9').check('a.internal')).resolves.toMatchObject({
    host: 'a.internal',
  });
  await expect(guardFor(['10.0.0.0/24'], '10.0.1.9').check('a.internal')).rejects.toThrow('refused');
  await expect(guardFor(['db.internal'], '10.0.1.9').check('db.internal.')).resolves.toMatchObject({
    host: 'db.internal.',
  });
  await expect(guardFor(['db.internal'], '10.0.1.9').check('x.db.internal')).rejects.toThrow('refused');
});

test.each([
  ['DB.Example:5432', 'db.example:5432'],
  ['0x7f.1:80', '127.0.0.1:80'],
  ['::1:5432', '[::1]:5432'],
  ['[::1]:5432', '[::1]:5432'],
  ['db.example', undefined],
  ['db.example:70000', undefined],
  ['two words:1', undefined],
])('the TCP target %s is read as %s', (target, host) => {
  expect(tcpTarget(target)?.url.host).toBe(host);
});

describe("behind a company's proxy", () => {
  const PROXIES = {
    https: 'http://secure.example:3128',
    http: 'http://plain.example:3128',
    except: '.own.example, other.example:8443,10.1.0.0/16',
  };
  const KNOWN: Record<string, string[]> = {
    'api.example': ['8.8.8.8'],
    'mixed.example': ['8.8.8.8', '10.0.0.1'],
    'a.own.example': ['8.8.8.8'],
    'other.example': ['8.8.8.8'],
    'db.example': ['10.1.0.5'],
  };
  const guard = new EgressGuard(['10.1.0.0/16', '127.0.0.1/32', 'wiki.internal'], PROXIES, async (host) => {
    if (!KNOWN[host]) throw new Error('ENOTFOUND');
    return KNOWN[host].map((address) => ({ address, family: 4 }));
  });

  test.each([
    ['https://api.example', 'secure.example'],
    ['http://api.example', 'plain.example'],
    ['tcp://api.example:5432', 'secure.example'],
    ['https://unresolved.example', 'secure.example'],
    ['https://wiki.internal', 'secure.example'],
    ['https://other.example', 'secure.example'],
    ['https://other.example:8443', 'direct'],
    ['https://a.own.example', 'direct'],
    ['tcp://db.example:5432', 'direct'],
    ['http://127.0.0.1:8000', 'direct'],
    ['https://mixed.example', 'refused'],
    ['http://10.0.0.1', 'refused'],
    ['http://[fd00::1]', 'refused'],
    ['http://intranet', 'refused'],
    ['http://vault.internal.', 'refused'],
  ])('%s is routed to: %s', async (url, way) => {
    const routed = guard.route(new URL(url)).then(
      (destination) => ('proxy' in destination ? destination.proxy.hostname : 'direct'),
      ({ name }: Error) => (name === 'EgressRefusal' ? 'refused' : name),
    );
    expect(await routed).toBe(way);
  });
});
