import { profileOf, withUserInfo } from '../src/accounts/identity-providers/claims.ts';
import { isInGroup } from '../src/accounts/access/member-rights.ts';

const GOOGLE = 'https://accounts.google.com';
const ADA = { sub: '1', email: 'Ada@acme.example', email_verified: true };

test.each([
  ["Google's personal account with a company's address", GOOGLE, {}, null],
  ["Google's account of another company", GOOGLE, { hd: 'other.example' }, null],
  ["Google's account of the company", GOOGLE, { hd: 'Acme.example' }, 'acme.example'],
  [
    'the same, with an address that is not verified',
    GOOGLE,
    { hd: 'acme.example', email_verified: false },
    null,
  ],
  ["another provider's account, which has no hd", 'https://id.acme.example', {}, 'acme.example'],
])('the domain of %s', (_name, issuer, claims, domain) => {
  expect(profileOf({ ...ADA, ...claims }, { issuer, groupsClaim: 'groups' }).domain).toBe(domain);
});

const reading = (groupsClaim = 'groups') => ({ issuer: 'https://id.acme.example', groupsClaim });

test.each([
  ['groups', { groups: 'CN=Support, DC=acme' }, ['CN=Support, DC=acme']],
  ['groups', { groups: [7, null, { name: 'a' }, { value: '1', display: 'b' }] }, ['7', 'a', 'b']],
  ['roles', { roles: { a: { 1: 'acme.example' } } }, ['a']],
  ['realm_access.roles', { realm_access: { roles: ['a'] } }, ['a']],
  ['resource_access.my.app.roles', { resource_access: { my: {}, 'my.app': { roles: ['a'] } } }, ['a']],
  ['https://acme.example/groups', { 'https://acme.example/groups': ['a'] }, ['a']],
  ['https://acme.example/app.teams', { 'https://acme.example/app': { teams: 'a' } }, ['a']],
  ['constructor.name', {}, []],
])('the claim %s of %j', (claim, claims, groups) => {
  expect(profileOf(claims, reading(claim)).groups).toEqual(groups);
});

test.each([
  ['/support', 'support', true],
  ['/support', '/support', true],
  ['/other/support', 'other/support', true],
  ['/other/support', 'support', false],
  ['/other/support', '/support', false],
  ['/support/temps', 'support', false],
  ['support', '/support', false],
])('someone in %s is in %s: %s', (held, wanted, expected) => {
  expect(isInGroup([held], wanted)).toBe(expected);
});

test("B2C's list of addresses gives the address", () => {
  expect(profileOf({ emails: ['Ada@acme.example'] }, reading()).email).toBe('ada@acme.example');
});

test('userinfo vouches only for the address that it names', () => {
  const merged = withUserInfo(
    { email: 'eve@acme.example' },
    { ...ADA, email: 'eve@home.example' },
    reading(),
  );
  expect(profileOf(merged, reading()).domain).toBeNull();
});

test('userinfo fills in a nested claim whose parent the ID token also has', () => {
  const nested = reading('access.roles');
  expect(
    profileOf(withUserInfo({ access: {} }, { access: { roles: ['a'] } }, nested), nested).groups,
  ).toEqual(['a']);
});
