/** What a jail sees of the host: system programs, read-only, and nothing of Berth's or of anyone's own. */
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { getCACertificates } from 'node:tls';
import { HOME } from './program.ts';
import { JAIL_USER, type Mount, NAME_SERVER } from './supervisor/messages.ts';

/** Mounts and variables for a jail. `combine` merges several layouts. */
export interface Layout {
  mounts: Mount[];
  env?: Record<string, string>;
  /** Folders to search for programs. Those of later parts come first. */
  path?: string[];
}

/** Not `/usr/local`, `/usr/src` or `/opt`, where people keep applications. */
const SYSTEM = [
  ['/bin', '/sbin', '/lib', '/lib64'],
  ['bin', 'sbin', 'lib', 'lib64', 'libexec', 'share', 'include'].map((name) => `/usr/${name}`),
  // Configuration that the programs above need.
  [
    'alternatives',
    'chromium.d',
    'fonts',
    'ld.so.cache',
    'mime.types',
    'os-release',
    'protocols',
    'services',
  ].map((name) => `/etc/${name}`),
].flat();
/** Packages that were installed for all users, such as Berth itself. */
const GLOBAL_PACKAGES = '/usr/lib/node_modules';

const AUTHORITIES = '/etc/berth/authorities.pem';
const MORE_AUTHORITIES = '/etc/berth/more-authorities.pem';
export const SYSTEM_AUTHORITIES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/cert.pem',
];
const TRUST_VARIABLES = [
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'AWS_CA_BUNDLE',
  'HTTPLIB2_CA_CERTS',
];

export const text = (path: string, content: string): Mount => ({ type: 'text', path, text: content });
export const link = (path: string, to: string): Mount => ({ type: 'link', path, to });
export const readOnly = (source: string, path = source): Mount => ({ type: 'read-only', source, path });

export const isSystemPath = (path: string) => SYSTEM.some((folder) => `${path}/`.startsWith(`${folder}/`));

/** `secret` holds folders of Berth's, which an operator may have put under a system folder. */
export function systemLayout(secret: string[]): Layout {
  const shown = SYSTEM.filter((path) => existsSync(path)).map((path) =>
    lstatSync(path).isSymbolicLink() ? link(path, readlinkSync(path)) : readOnly(path),
  );
  const hidden = [GLOBAL_PACKAGES, homedir(), tmpdir(), process.cwd(), ...secret]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => isSystemPath(path) && !SYSTEM.includes(path));
  const outermost = hidden.filter((path) => !hidden.some((other) => path.startsWith(`${other}/`)));
  return {
    mounts: [
      ...shown,
      ...outermost.map((path): Mount => ({ type: 'empty', path })),
      ...SYSTEM_AUTHORITIES.map((path) => link(path, AUTHORITIES)),
    ],
    path: ['/usr/bin', '/bin', '/usr/sbin', '/sbin'],
  };
}

/** The jail's user and name resolution. Images get these too. */
export const IDENTITY: Layout = {
  mounts: [
    text('/etc/passwd', `root:x:0:0::/:/bin/sh\nberth:x:${JAIL_USER}:${JAIL_USER}::${HOME}:/bin/sh\n`),
    text('/etc/group', `root:x:0:\nberth:x:${JAIL_USER}:\n`),
    text('/etc/hosts', '127.0.0.1 localhost sandbox\n'),
    text('/etc/resolv.conf', `nameserver ${NAME_SERVER}\n`),
    text('/etc/nsswitch.conf', 'hosts: files dns\n'),
  ],
  env: { HOME, USER: 'berth', TMPDIR: '/tmp', LANG: 'C.UTF-8', PYTHONUNBUFFERED: '1' },
};

let machineAuthorities: { all: string[]; beyondNode: string[] } | undefined;

/**
 * A jail trusts the worker's certificate authorities and `more`. `copies` are libraries' own CA bundles,
 * which are replaced. Node reads its extra file at every start, so that file has only the certificates that
 * Node lacks.
 */
export function trustLayout(more: string[], copies: string[] = []): Layout {
  if (!machineAuthorities) {
    const all = [...new Set([...getCACertificates(), ...getCACertificates('system')])];
    const digitsOf = (pem: string) => pem.replace(/\s/g, '');
    const bundled = new Set(getCACertificates('bundled').map(digitsOf));
    machineAuthorities = { all, beyondNode: all.filter((pem) => !bundled.has(digitsOf(pem))) };
  }
  const all = [...machineAuthorities.all, ...more].join('\n');
  const extra = [...machineAuthorities.beyondNode, ...more];
  return {
    mounts: [
      ...[AUTHORITIES, ...(extra.length > 0 ? copies : [])].map((path) => text(path, all)),
      text(MORE_AUTHORITIES, extra.join('\n')),
    ],
    env: {
      ...Object.fromEntries(TRUST_VARIABLES.map((name) => [name, AUTHORITIES])),
      ...(extra.length > 0 && { NODE_EXTRA_CA_CERTS: MORE_AUTHORITIES }),
    },
  };
}

export function combine(...parts: Layout[]): { mounts: Mount[]; env: Record<string, string> } {
  const PATH = parts.toReversed().flatMap(({ path = [] }) => path);
  return {
    mounts: parts.flatMap(({ mounts }) => mounts),
    env: Object.assign({ PATH: PATH.join(':') }, ...parts.map(({ env }) => env)) as Record<string, string>,
  };
}
