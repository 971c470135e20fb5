import type { Member } from '@berth/contracts';
import { chooseMember } from '../src/members/members.ts';
import { momentOf } from '../src/moments.ts';
import { quotaChanges } from '../src/tenants/quotas.ts';

test('a quota is a number, a size or none', () => {
  expect(quotaChanges(['servers=0', 'storage-bytes=1.5mb', 'calls_per_day=none'])).toStrictEqual({
    servers: 0,
    storage_bytes: 1_572_864,
    calls_per_day: undefined,
  });
});

test.each([
  ['server=1', 'Did you mean "servers"?'],
  ['servers', 'servers takes a whole number'],
  ['servers=5MB', 'servers takes a whole number'],
  ['storage_bytes=-1', 'a size such as 500MB'],
])('the quota %s is refused', (pair, reason) => {
  expect(() => quotaChanges([pair])).toThrow(reason);
});

test('an address that two members have names neither', () => {
  const members = ['a', 'b'].map((id): Member => ({
    id,
    email: 'ada@example.com',
    name: 'Ada',
    role: 'user',
    scopes: [],
    created_at: '',
  }));
  expect(() => chooseMember(members, 'Ada@example.com')).toThrow('Give an id: a, b.');
  expect(chooseMember(members, 'b')).toBe(members[1]);
});

test("the audit log's spans reach into the past", () => {
  expect(momentOf('--since', '12h', 'ago', Date.UTC(2030, 0, 2))).toBe('2030-01-01T12:00:00.000Z');
});
