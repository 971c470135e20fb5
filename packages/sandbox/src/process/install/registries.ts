/** Where packages come from: Berth's settings, or else what npm and uv would use on this machine. */
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Settings } from '@berth/contracts';
import { parse as parseIni } from 'ini';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';

export type RegistrySettings = Pick<Settings, 'npmRegistry' | 'pypiIndex' | 'installHosts'>;
type Variables = Record<string, string | undefined>;

export interface Registries {
  /** Without passwords. */
  urls: string[];
  /** Authorization headers, by the prefix of the URLs that they are for. */
  logins: Map<string, string>;
  /** Certificates in PEM to trust besides the usual ones. */
  authorities: string[];
  /** Variables that point the installer at `urls`. They hold no password. */
  env: Record<string, string>;
}

const NPM = 'https://registry.npmjs.org/';
const PYPI = 'https://pypi.org/simple';
const PYPI_FILES = 'https://files.pythonhosted.org/';

const textOf = async (path: string | undefined) =>
  path ? new TextDecoder().decode(await readFile(path).catch(() => undefined)) : '';
const basic = (user: string, password: string) =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** Moves the user and password of a URL into `logins`. An index serves its files from other paths of its origin. */
function withoutLogin(given: string, logins: Registries['logins']): string {
  const url = new URL(given);
  if (url.username || url.password)
    logins.set(`${url.origin}/`, basic(decodeURIComponent(url.username), decodeURIComponent(url.password)));
  return Object.assign(url, { username: '', password: '' }).href;
}

async function npmConfig(env: Variables): Promise<Record<string, unknown>> {
  const fromEnv = Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      const key = /^npm_config_(.+)/i.exec(name)?.[1];
      return key && value ? [[key.startsWith('//') ? key : key.toLowerCase(), value] as const] : [];
    }),
  );
  const files = await Promise.all(
    [
      fromEnv.globalconfig ?? join(dirname(dirname(process.execPath)), 'etc/npmrc'),
      fromEnv.userconfig ?? join(env.HOME ?? homedir(), '.npmrc'),
    ].map(textOf),
  );
  const filled = files.map((text) =>
    text.replace(/\$\{(\w+)\??\}/g, (_whole, name: string) => env[name] ?? ''),
  );
  return Object.assign({}, ...filled.map((text) => parseIni(text)), fromEnv) as Record<string, unknown>;
}

export async function npmRegistries(
  { npmRegistry }: RegistrySettings,
  env: Variables = process.env,
): Promise<Registries> {
  const config = await npmConfig(env);
  const textAt = (key: string) => (typeof config[key] === 'string' ? config[key] : undefined);
  const logins = new Map<string, string>();
  const given = Object.keys(config)
    .filter((key) => /^@.+:registry$/.test(key))
    .map((key) => [key, String(config[key])] as const);
  const chosen = [['registry', npmRegistry ?? textAt('registry') ?? NPM] as const, ...given].map(
    ([key, url]) => [`npm_config_${key}`, withoutLogin(url, logins)] as const,
  );
  const urls = chosen.map(([, url]) => url);

  for (const place of new Set(
    Object.keys(config).flatMap((key) => /^(\/\/.+):[_a-z]+$/i.exec(key)?.[1] ?? []),
  )) {
    const [token, encoded, user, password] = ['_authToken', '_auth', 'username', '_password'].map((name) =>
      textAt(`${place}:${name}`),
    );
    const login =
      (token && `Bearer ${token}`) ||
      (encoded && `Basic ${encoded}`) ||
      (user && password && basic(user, Buffer.from(password, 'base64').toString()));
    const registry = urls
      .map((url) => new URL(url))
      .find(({ host }) => host === URL.parse(`http:${place}`)?.host);
    if (login && registry) logins.set(`${registry.protocol}${place.replace(/\/?$/, '/')}`, login);
  }
  const inline = [config.ca ?? []].flat().filter((pem) => typeof pem === 'string');
  const authorities = [...inline, await textOf(textAt('cafile'))].filter((pem) =>
    pem.includes('CERTIFICATE'),
  );
  return { urls, logins, authorities, env: Object.fromEntries(chosen) };
}

const UvConfig = z.object({
  'index-url': z.string().optional(),
  'extra-index-url': z.array(z.string()).default([]),
  index: z
    .array(z.object({ url: z.string(), name: z.string().optional(), default: z.boolean().optional() }))
    .default([]),
});

export async function pythonRegistries(
  { pypiIndex }: RegistrySettings,
  env: Variables = process.env,
): Promise<Registries> {
  const own = join(env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), '.config'), 'uv/uv.toml');
  const texts = await Promise.all([env.UV_CONFIG_FILE, own, '/etc/uv/uv.toml'].map(textOf));
  const config = UvConfig.parse(parseToml(texts.find(Boolean) ?? ''));
  const logins = new Map<string, string>();
  const listed = `${env.UV_INDEX ?? ''} ${env.UV_EXTRA_INDEX_URL ?? ''}`.split(/\s+/).filter(Boolean);
  const main =
    pypiIndex ||
    env.UV_DEFAULT_INDEX ||
    env.UV_INDEX_URL ||
    config.index.find((index) => index.default)?.url ||
    config['index-url'] ||
    PYPI;
  const others = [
    ...listed,
    ...config.index.filter((index) => !index.default).map(({ url }) => url),
    ...config['extra-index-url'],
  ];
  const named = [...config.index];
  const [first = PYPI, ...rest] = [main, ...(pypiIndex ? [] : others)].map((entry) => {
    const [, name, url = entry] = /^([\w.-]+)=(.+)$/.exec(entry) ?? [];
    named.push({ name, url });
    return withoutLogin(url, logins);
  });
  for (const { name = '', url } of named) {
    const prefix = `UV_INDEX_${name.toUpperCase().replace(/\W/g, '_')}`;
    const [user, password] = [env[`${prefix}_USERNAME`], env[`${prefix}_PASSWORD`]];
    if (user || password) logins.set(`${new URL(url).origin}/`, basic(user ?? '', password ?? ''));
  }
  const urls = [first, ...rest];
  return {
    urls: urls.some((url) => new URL(url).host === new URL(PYPI).host) ? [...urls, PYPI_FILES] : urls,
    logins,
    authorities: [await textOf(env.SSL_CERT_FILE)].filter(Boolean),
    env: { UV_DEFAULT_INDEX: first, ...(rest.length > 0 && { UV_INDEX: rest.join(' ') }) },
  };
}
