import { Problem, RpcError } from '@berth/contracts';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { unreachable, USER_AGENT } from '../api/client.ts';
import { CliError } from '../errors.ts';
import { unwrapNumbers, wrappingNumbers } from './wrapped-numbers.ts';

const RpcFailure = z.object({ error: RpcError });
const CODES: Record<number, string> = { 401: 'unauthenticated', 403: 'insufficient_scope', 404: 'not_found' };

/** An HTTP refusal, with the reason that the server gave. */
export class Refusal extends CliError {
  readonly rpcError: RpcError | undefined;

  constructor(
    readonly status: number,
    body: unknown,
  ) {
    const problem = Problem.safeParse(body).data;
    const rpcError = RpcFailure.safeParse(body).data?.error;
    const reason = problem?.detail ?? rpcError?.message ?? `The server answered ${status}.`;
    const remedy =
      status === 401 ? ' Set BERTH_TOKEN and BERTH_API_URL, or run `berth login` for this address.' : '';
    super(reason + remedy, problem?.code ?? CODES[status] ?? 'refused');
    this.rpcError = rpcError;
  }
}

export const isUrl = (text: string) => /^https?:\/\//i.test(text);

export function serverUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && !url.username && !url.password) return url;
  throw new CliError(
    "The server's URL is not valid, or has a user or password. A token goes in BERTH_TOKEN.",
  );
}

function headersOf(flags: string[], token: string | undefined): Headers {
  const headers = new Headers({
    'user-agent': USER_AGENT,
    ...(token && { authorization: `Bearer ${token}` }),
  });
  for (const flag of flags) {
    const [, name, value = ''] = /^([\w-]+):([\x20-\x7e]*)$/.exec(flag) ?? [];
    if (!name) throw new CliError('--header takes "Name: value", in ASCII.');
    headers.set(name, value);
  }
  return headers;
}

/** The SDK drops the body of some refusals, and that is where the cause and the remedy are. */
async function explainingFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const body = typeof init?.body === 'string' ? unwrapNumbers(init.body) : init?.body;
  const response = await fetch(url, { ...init, body }).catch((error: unknown) => {
    throw init?.signal?.aborted ? error : unreachable(String(url), error);
  });
  if (response.status === 200 && response.body)
    return new Response(ReadableStream.from(wrappingNumbers(response.body)), response);
  if (response.status < 400 || init?.method !== 'POST') return response;
  throw new Refusal(response.status, await response.json().catch(() => undefined));
}

export function httpTransport(url: URL, token: string | undefined, headerFlags: string[] = []) {
  return new StreamableHTTPClientTransport(url, {
    requestInit: { headers: headersOf(headerFlags, token) },
    fetch: explainingFetch,
    // A bridge lives as long as its client does, and so has to outlast a restart of the platform.
    reconnectionOptions: {
      initialReconnectionDelay: 1000,
      maxReconnectionDelay: 30_000,
      reconnectionDelayGrowFactor: 2,
      maxRetries: Infinity,
    },
  });
}
