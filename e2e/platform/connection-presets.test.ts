import { connectedTenant, userIn } from '../support/connected.ts';

test.each(['github', 'google', 'microsoft', 'slack', 'atlassian', 'notion'] as const)(
  'a service with the quirks of %s connects, refreshes twice, and says when the grant is over',
  async (brand) => {
    await using all = await connectedTenant(brand);
    const { service, ada } = all;
    for (let round = 0; round < 2; round++) {
      service.revokeAccess();
      expect(userIn(await ada.at.text('whoami'))).toBe('ada');
    }
    service.revokeAll();
    expect(await ada.at.text('whoami')).toContain('/console/connect/');
  },
);
