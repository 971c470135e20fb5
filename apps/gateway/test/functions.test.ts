import * as fc from 'fast-check';
import { addressOf, urlsOf } from '../src/servers/functions/addresses.ts';
import { count, type Window } from '../src/servers/functions/call-limits.ts';

const NAMES = { publicUrl: 'https://berth.example', functionsDomain: 'fn.example.net' };
const DAY_MS = 86_400_000;

test("both of a function's URLs lead back to it, whatever its slug", async () => {
  const slug = fc.stringMatching(/^(a|-fn-|proj-|9){1,6}$/).map((inner) => `a${inner}z`);
  await fc.assert(
    fc.property(
      fc.stringMatching(/^[a-z0-9]{1,16}$/),
      slug,
      fc.constantFrom('/', '/v1/me', '//x?y'),
      (projectId, name, path) => {
        for (const base of Object.values(urlsOf({ projectId, slug: name }, NAMES))) {
          const { host, pathname, search } = new URL(base + path);
          expect(addressOf(host.toUpperCase(), pathname + search, NAMES)).toMatchObject({
            projectId,
            slug: name,
            path,
          });
        }
      },
    ),
    { seed: 7 },
  );
});

test.each([
  'proj-a-fn-b.evil.example',
  'proj-a-fn-b.x.fn.example.net',
  'proj-a.fn.example.net',
  'berth.example',
])('%s is no function', (host) => expect(addressOf(host, '/fnord/a/b', NAMES)).toBeUndefined());

test('no day or minute lets more through than its limit, and waiting as long as it says is enough', async () => {
  const limits = { per_ip_per_minute: 2, per_ip_per_day: 4, per_function_per_day: 6 };
  const call = fc.tuple(fc.constantFrom('a', 'b'), fc.constantFrom(0, 0, 0, 61_000, DAY_MS / 3));
  await fc.assert(
    fc.property(fc.array(call, { maxLength: 80, size: 'max' }), (calls) => {
      const windows = new Map<string, Window>();
      const admitted: { address: string; now: number }[] = [];
      let now = 0;
      for (const [address, pause] of calls) {
        const refusal = count(windows, address, limits, (now += pause));
        const today = admitted.filter((each) => Math.floor(each.now / DAY_MS) === Math.floor(now / DAY_MS));
        const own = today.filter((each) => each.address === address);
        const hasRoom =
          today.length < 6 && own.length < 4 && own.filter((each) => each.now === now).length < 2;
        expect(refusal === undefined).toBe(hasRoom);
        const later = now + (refusal?.details.retryAfterSeconds ?? DAY_MS) * 1000;
        expect(count(new Map(windows), address, limits, later)).toBeUndefined();
        if (!refusal) admitted.push({ address, now });
      }
    }),
    { seed: 9 },
  );
});
