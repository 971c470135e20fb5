import { planImport } from '../src/screens/secrets/env-import.ts';

test('a pasted value keeps the sealing and the note of the secret that it replaces', () => {
  const kept = { hosts: ['api.example.com'], header: 'x-key', note: 'Billing' };
  const secrets = [{ name: 'KEY', source: 'project' as const, updated_at: '2030-01-01T00:00:00Z', ...kept }];
  expect(planImport({ KEY: 'new', OTHER: '1', EMPTY: '' }, secrets)).toEqual({
    changes: [
      { name: 'KEY', effect: 'Replaces', body: { value: 'new', ...kept } },
      { name: 'OTHER', effect: 'New', body: { value: '1' } },
    ],
    skipped: ['Skipped EMPTY: it has no value.'],
  });
});
