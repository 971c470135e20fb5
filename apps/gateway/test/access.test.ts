import * as fc from 'fast-check';
import { permissionOf } from '../src/core/permission-checks.ts';
import { RepeatCounter } from '../src/core/repeat-counter.ts';
import { profileOf } from '../src/accounts/identity-providers/claims.ts';

test.each([
  ['/v1/new', undefined, 'declares no permission'],
  ['/consoles', undefined, 'declares no permission'],
  ['/v1/things/:id', 'read', 'has neither :tid nor :pid'],
  ['/v1/projects/:pid/things', 'public', "names a tenant's object"],
] as const)('the route %s with the permission %s stops the start', (url, permission, reason) => {
  expect(() => permissionOf(url, permission)).toThrow(reason);
});

test('a tally loses no event, and stores few for each group', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.nat(9)), { size: 'large' }), (events) => {
      const tally = new RepeatCounter<string>(3);
      const first = events.filter(([group, kind]) => tally.add(group, String(kind), group));
      const entries = [...first.map(([item]) => ({ item, count: 1 })), ...tally.drain()];
      const own = entries.filter(({ item }) => item === 'a');
      expect(own.reduce((sum, { count }) => sum + count, 0)).toBe(
        events.filter(([group]) => group === 'a').length,
      );
      expect(own.length).toBeLessThanOrEqual(3 + 3 + 1);
      expect(tally.drain()).toEqual([]);
    }),
    { seed: 3 },
  );
});

test('whatever a provider claims, the profile can be stored, and only a verified address has a domain', async () => {
  const value = fc.oneof(fc.jsonValue(), fc.emailAddress(), fc.string({ unit: 'binary-ascii' }));
  const claims = fc.record({
    email: value,
    name: value,
    sub: value,
    groups: value,
    email_verified: fc.boolean(),
  });
  await fc.assert(
    fc.property(claims, (given) => {
      const { email, name, groups, domain } = profileOf(given, {
        issuer: 'https://id.example',
        groupsClaim: 'groups',
      });
      for (const text of [email, name, ...groups]) expect(text).toMatch(/^[^\0]+$/);
      expect(domain === null || (given.email_verified && email.endsWith(`@${domain}`))).toBe(true);
    }),
    { seed: 4 },
  );
});
