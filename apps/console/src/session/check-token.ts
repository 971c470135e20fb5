import { Api } from '../api/client.ts';
import { hasStatus } from '../api/errors.ts';

const FITS_A_HEADER = /^[!-~]+$/;

/** Resolves to why the token cannot open the console, or to nothing if it can. */
export async function checkToken(token: string): Promise<string | undefined> {
  if (!FITS_A_HEADER.test(token)) return 'That is not a token. Paste it whole, with nothing around it.';
  const api = new Api({ token });
  try {
    // Reading a trace leaves the rules about scopes to the gateway.
    const [project] = (await api.send('GET /v1/projects', { query: { limit: 1 } })).data;
    if (project) await api.send('GET /v1/projects/:pid/traces', { pid: project.id, query: { limit: 1 } });
    return undefined;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return hasStatus(error, 403) ? `This token cannot open the console. ${reason}` : reason;
  }
}
