import * as fc from 'fast-check';
import { commonScopes, holdsScope, OWN_SCOPES, Scope } from '../src/scopes.ts';

test.each([...OWN_SCOPES, 'orders:read', 'files/v1.write', 'a'.repeat(64)])('%s is a scope', (scope) => {
  expect(Scope.safeParse(scope).success).toBe(true);
});

test.each(['', 'a b', 'a"b', 'a\n', '-a', 'a'.repeat(65)])('%j is not shaped like a scope', (scope) => {
  expect(Scope.safeParse(scope).success).toBe(false);
});

test.each(['Manage', 'Secrets:Write', 'secrets:read', 'BERTH:admin'])('%s is reserved', (scope) => {
  expect(Scope.safeParse(scope).error?.message).toContain('reserved');
});

test.each([
  ['manage', ['mcp', 'read', 'manage', 'orders:read']],
  ['read', ['read']],
  ['mcp', ['mcp']],
  ['secrets:write', ['secrets:write']],
  ['orders', []],
])('%s holds %j and nothing else', (held, expected) => {
  expect([...OWN_SCOPES, 'orders:read'].filter((scope) => holdsScope([held], scope))).toEqual(expected);
});

test('common scopes hold exactly what both sides hold', async () => {
  const all = [...OWN_SCOPES, 'a:x', 'b:y'];
  await fc.assert(
    fc.property(fc.subarray(all), fc.subarray(all), (own, bound) => {
      const held = (scopes: string[]) => all.filter((scope) => holdsScope(scopes, scope));
      expect(held(commonScopes(own, bound))).toEqual(held(own).filter((scope) => holdsScope(bound, scope)));
    }),
    { seed: 5 },
  );
});
