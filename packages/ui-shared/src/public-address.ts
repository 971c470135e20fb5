import ipaddr from 'ipaddr.js';
import topLevelDomains from 'tlds' with { type: 'json' };

/** What companies call the private part of a public domain, as in `mcp.corp.example.com`. */
const PRIVATE_LABELS = new Set(['corp', 'internal', 'intra', 'intranet', 'lan', 'local']);
/** Public domains whose names lead to a private network, or to this machine. */
const PRIVATE_DOMAINS = /(^|\.)(arpa|ts\.net|localtest\.me|lvh\.me)$/;
/** These resolve to the address that the name holds. */
const SPELT_ADDRESS = /(\d+(?:[.-]\d+){3})\.(?:nip|sslip)\.io$/;

/** Whether a service on the internet could reach a URL, as far as the URL shows. */
export function looksPublic(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  if (protocol !== 'https:') return false;
  const host = hostname.replaceAll(/^\[|[\].]$/g, '');
  const address = SPELT_ADDRESS.exec(host)?.[1]?.replaceAll('-', '.') ?? host;
  if (ipaddr.isValid(address)) return ipaddr.process(address).range() === 'unicast';
  const [top = '', domain, ...below] = host.split('.').toReversed();
  return (
    domain !== undefined &&
    (top.startsWith('xn--') || topLevelDomains.includes(top)) &&
    !PRIVATE_DOMAINS.test(host) &&
    !below.some((label) => PRIVATE_LABELS.has(label))
  );
}
