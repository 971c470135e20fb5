import { CliError } from '../errors.ts';
import type { SavedLogin } from './saved-login.ts';

export const DEFAULT_URL = 'http://localhost:8700';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

type Variables = Record<string, string | undefined>;

export const isLoopback = (url: string) => LOOPBACK.test(new URL(url).host);

/** The platform's base URL, from an address as people type or paste it. */
export function platformUrl(given: string, source: string): string {
  const text = given.trim();
  const url = URL.parse(text.includes('://') ? text : `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CliError(`${source} must be an address such as ${DEFAULT_URL}, with no user or password.`);
  }
  return url.origin + url.pathname.replace(/\/(console(\/.*)?|v1\/*)$/, '').replace(/\/+$/, '');
}

/** Checked here because `fetch` would refuse a bad one with an error that quotes it. */
export function checkedToken(given: string, source: string): string {
  const token = given.trim().replace(/^Bearer\s+/i, '');
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new CliError(`${source} must be one token, with no spaces or unusual characters.`, 'unauthenticated');
}

export function fromEnvironment(env: Variables): Partial<SavedLogin> {
  const [url, token, project] = [env.BERTH_API_URL, env.BERTH_TOKEN, env.BERTH_PROJECT].map(
    (value) => value?.trim() || undefined,
  );
  return {
    url: url && platformUrl(url, 'BERTH_API_URL'),
    token: token && checkedToken(token, 'BERTH_TOKEN'),
    project,
  };
}

/** The environment wins. The saved token goes only to the platform that it was saved for. */
export function credentials(env: Variables, readSaved: () => SavedLogin | undefined): SavedLogin {
  const { url, token, project } = fromEnvironment(env);
  if (token) return { url: url ?? readSaved()?.url ?? DEFAULT_URL, token, project };
  const saved = readSaved();
  if (saved && saved.url === (url ?? saved.url)) return { ...saved, project: project ?? saved.project };
  const cause = saved
    ? `The saved login is for ${saved.url}, and BERTH_API_URL is ${url}.`
    : 'You are not logged in.';
  throw new CliError(`${cause} Run \`berth login\`, or set BERTH_TOKEN.`, 'unauthenticated');
}

/** The path of a hosted server, or of the management server. */
const BERTH_ENDPOINT = /^\/(mcp\/[^/]+(\/[^/]+\/[^/]+)?|v1\/mcp)\/?$/;
/** Functions lie below the platform's address, and their code is given a request's headers. */
const FUNCTION = /^\/fn\//;

/** The token for a server's URL. Anyone can have a URL of Berth's form, so that is enough only on this machine. */
export function tokenFor(server: URL, env: Variables, readSaved: () => SavedLogin | undefined) {
  const hosts = (platform: string) =>
    server.href.startsWith(`${platform}/`) && !FUNCTION.test(server.href.slice(platform.length));
  const { url, token } = fromEnvironment(env);
  const isLocal = isLoopback(server.href) && BERTH_ENDPOINT.test(server.pathname);
  if (token && (url === undefined ? isLocal : hosts(url))) return token;
  const saved = readSaved();
  return saved && hosts(saved.url) ? (url === undefined && token) || saved.token : undefined;
}
