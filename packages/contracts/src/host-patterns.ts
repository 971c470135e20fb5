import { z } from 'zod';

const PATTERN = /^(?:https?:\/\/)?(\*\.)?([^\s/:?#@*\\[\]]+|\[[\da-f:.]+\])(?::([1-9]\d{0,4}))?\/?$/i;

/** A host as URLs spell it, perhaps after `*.` and before a port. A pasted origin is read as its host. */
export const HostPattern = z
  .string()
  .trim()
  .max(300)
  .transform((text, context) => {
    const [, wildcard = '', host, port] = PATTERN.exec(text) ?? [];
    const hostname = host && URL.parse(`http://${host}`)?.hostname.replace(/\.$/, '');
    if (hostname && Number(port ?? 1) <= 65_535) return `${wildcard}${hostname}${port ? `:${port}` : ''}`;
    context.addIssue(
      'must be a host with no path, such as api.example.com, *.example.com or example.com:8443',
    );
    return z.NEVER;
  })
  .pipe(z.string());

export const OutboundHosts = z.array(HostPattern).max(256).describe('The only hosts that its code may reach');

export const portOf = ({ port, protocol }: URL) => Number(port || (protocol === 'https:' ? 443 : 80));

const fits = (pattern: string, host: string) =>
  pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern;

/** `*.example.com` matches every name below it, but not itself. A pattern with no port matches any. */
export function matchesHost(patterns: readonly string[], url: URL): boolean {
  const host = url.hostname.replace(/\.$/, '');
  const spellings = [host, `${host}:${portOf(url)}`];
  return patterns.some((pattern) => spellings.some((each) => fits(pattern, each)));
}

export const isLoopbackHost = (hostname: string) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Whether `patterns` match every host and port that `other` does. */
export function coversPattern(patterns: readonly string[], other: string): boolean {
  const spellings = [other, other.replace(/:\d+$/, '')];
  return patterns.some((pattern) => spellings.some((each) => fits(pattern, each)));
}
