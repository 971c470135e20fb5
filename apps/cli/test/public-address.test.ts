import { looksPublic } from '@berth/ui-shared/public-address';

test.each([
  'https://mcp.acme.com/berth',
  'https://mcp.acme.co.uk.:8443',
  'https://local.dev',
  'https://пример.рф',
  'https://8.8.8.8',
  'https://[2606:4700::1]',
  'https://8-8-8-8.sslip.io',
])('a custom connector may reach %s', (url) => expect(looksPublic(url)).toBe(true));

test.each([
  'http://mcp.acme.com',
  ...[
    'localhost:8700',
    'berth.localhost',
    '127.0.0.1',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.5',
    '100.64.0.1',
    '169.254.1.1',
    '[::1]',
    '[fd00::1]',
    '[::ffff:10.0.0.1]',
    'berth',
    'berth.local',
    'berth.internal',
    'berth.acme',
    'berth.home.arpa',
    'mcp.corp.acme.com',
    'berth.tail1.ts.net',
    'berth.10.0.0.1.nip.io',
  ].map((host) => `https://${host}`),
])('a custom connector cannot reach %s', (url) => expect(looksPublic(url)).toBe(false));
