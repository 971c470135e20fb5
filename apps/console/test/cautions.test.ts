import type { Secret } from '@berth/contracts';
import { cautionsFor } from '../src/screens/secrets/cautions.ts';

const sealed: Secret = { name: 'KEY', source: 'shared', hosts: ['a.example'], updated_at: '' };

test.each<[string, string[], Secret | undefined, string[]]>([
  ['a new sealed secret', ['a.example'], undefined, []],
  ['a wildcard', ['*.example'], undefined, ['matches *.example']],
  ['overriding a shared secret', ['A.example'], sealed, ['takes the place of the shared secret']],
  ['dropping a seal', [], { ...sealed, source: 'project' }, ['replaces', 'removes the seal', 'not sealed']],
])('the cautions for %s', (_case, hosts, existing, wanted) => {
  expect(cautionsFor({ hosts, existing, isShared: false })).toEqual(
    wanted.map((text) => expect.stringContaining(text)),
  );
});
