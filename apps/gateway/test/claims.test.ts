import { profileOf } from '../src/accounts/identity-providers/claims.ts';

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
