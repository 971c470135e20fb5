import { text } from 'node:stream/consumers';
import type { Me, Project } from '@berth/contracts';
import { Api, hasStatus } from '../api/client.ts';
import { CliError, messageOf } from '../errors.ts';
import type { ClientOptions, JsonOption } from '../options.ts';
import { ask } from '../terminal/ask.ts';
import { note, report, warn } from '../terminal/output.ts';
import { chooseProject, fullName } from './choose-project.ts';
import { checkedToken, DEFAULT_URL, fromEnvironment, isLoopback, platformUrl } from './credentials.ts';
import { forgetLogin, loginFile, readLogin, type SavedLogin, saveLogin } from './saved-login.ts';

export interface LoginOptions extends ClientOptions {
  token?: string;
  paste?: boolean;
  browser?: boolean;
  open: boolean;
}

/** Undefined means the browser. Even an empty line counts as given, so a script's unset variable fails at once. */
async function givenToken(
  url: string,
  { token, paste, browser, open }: LoginOptions,
): Promise<string | undefined> {
  if (token !== undefined) return token;
  if (browser || (!open && !paste)) return undefined;
  if (!process.stdin.isTTY) return (await text(process.stdin)) || (paste ? '' : undefined);
  return paste ? await ask('password', { message: `Token for ${url}`, mask: true }) : undefined;
}

/** Someone who develops in one tenant, and only uses the servers of others, means the first. */
function likelyProjects(projects: Project[], { memberships }: Me): Project[] {
  const working = memberships.filter(({ role, suspended }) => role !== 'user' && !suspended);
  const own = projects.filter(({ tenant }) =>
    working.some((membership) => membership.tenant.id === tenant.id),
  );
  return own.length > 0 ? own : projects;
}

/** A damaged file must not stand in the way of replacing it. */
function earlierLogin(): SavedLogin | undefined {
  try {
    return readLogin();
  } catch {
    return undefined;
  }
}

/** Resolves to whether the token is now dead. One that was pasted may be in use elsewhere, and is left alone. */
async function endLogin(saved: SavedLogin | undefined): Promise<boolean> {
  if (!saved?.through_browser) return false;
  try {
    await new Api(saved.url, saved.token).send('POST /v1/sign-out');
    return true;
  } catch (error) {
    if (hasStatus(error, 401)) return true;
    warn(
      `The login at ${saved.url} was not ended. End it in the console, under Your account. ${messageOf(error)}`,
    );
    return false;
  }
}

async function identify(api: Api, wanted: string | undefined) {
  const me = await api.send('GET /v1/me');
  const projects = await api.list('GET /v1/projects');
  if (wanted !== undefined) return { me, project: chooseProject(projects, wanted) };
  try {
    return { me, project: chooseProject(likelyProjects(projects, me), undefined) };
  } catch (error) {
    // A token that reaches many projects, or none yet, is still worth saving.
    note(messageOf(error));
    return { me, project: undefined };
  }
}

export async function login(address: string | undefined, options: LoginOptions): Promise<void> {
  const environment = fromEnvironment(process.env);
  const url = address
    ? platformUrl(address, 'The URL')
    : (environment.url ?? readLogin()?.url ?? DEFAULT_URL);
  if (url.startsWith('http:') && !isLoopback(url))
    warn(`${url} is not https: the token travels unencrypted.`);
  const given = await givenToken(url, options);
  if (given?.trim() === '') {
    throw new CliError('No token was given. Pass --token, or write it to standard input.', 'unauthenticated');
  }
  const token = given ?? (await (await import('./browser-login.ts')).tokenFromBrowser(url, options.open));
  const made = {
    url,
    token: checkedToken(token, 'The token'),
    through_browser: given === undefined || undefined,
  };
  const { me, project } = await identify(new Api(url, made.token), options.project).catch(
    async (error: unknown) => {
      await endLogin(made);
      throw error;
    },
  );
  const earlier = earlierLogin();
  await saveLogin({ ...made, project: project?.id });
  if (earlier?.token !== made.token) await endLogin(earlier);

  if (environment.token) warn('BERTH_TOKEN is set, and wins over this login.');
  if (environment.url && environment.url !== url) warn('BERTH_API_URL is set, and wins over this login.');
  const where = project ? `, in project ${fullName(project)}` : '';
  report(options, { url, ...me, project: project ?? null }, `Logged in to ${url} as "${me.name}"${where}.`);
  if (!options.json) note(`The token is saved in ${loginFile()}.`);
}

export async function logout(options: JsonOption): Promise<void> {
  const revoked = await endLogin(earlierLogin());
  const existed = await forgetLogin();
  const done = revoked ? 'Logged out.' : 'Logged out. The token itself works until it is revoked.';
  report(options, { logged_out: existed, revoked }, existed ? done : 'There was no saved login.');
}
