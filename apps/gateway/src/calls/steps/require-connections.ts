import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConnectionLinks, type MissingAccount } from '@berth/connections';
import { isJsonObject, METHODS, USES_STATE } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import { isListMethod } from '../lists.ts';
import { type Outcome, URL_ELICITATION_REQUIRED } from '../server-call.ts';

/** A client retries as soon as its user agrees to open the link, so the retry waits for them to connect. */
const WAIT_MS = 30_000;
const POLL_MS = 250;

const runsCode = (method: string) =>
  USES_STATE.has(method) || method === 'completion/complete' || method === METHODS.subscribe;

/** By URL elicitation where the client has it, and otherwise as text that a model can relay. */
function askToConnect({ request }: Call, missing: MissingAccount[]): Outcome {
  const failure = ConnectionLinks.failureOf(missing);
  const { elicitation } = request.capabilities ?? {};
  // A request that carries answers has been asked already.
  const canAsk =
    isJsonObject(elicitation) && elicitation.url && !request.answers && USES_STATE.has(request.method);
  if (!canAsk || missing.some(({ url }) => !url)) return { failure };
  const elicitations = missing.map(({ url, message }) => ({
    mode: 'url',
    elicitationId: randomUUID(),
    url,
    message,
  }));
  return {
    error: {
      code: URL_ELICITATION_REQUIRED,
      message: failure.message,
      data: { code: failure.code, elicitations },
    },
  };
}

/** Runs a server's code only for a caller who has connected their own accounts. Lists work before that. */
@Injectable()
export class RequireConnections implements Step {
  constructor(private readonly links: ConnectionLinks) {}

  appliesTo = ({ connections }: LiveServer) => connections !== undefined;

  async run(call: Call, next: Next): Promise<Outcome> {
    const { server, request } = call;
    if (isListMethod(request.method)) {
      call.isUnconnected = (await this.#missingFor(call)).length > 0;
      return await next(call);
    }
    const onlyWaits = request.method === 'tools/call' && request.params.name === server.waitTool;
    if (!runsCode(request.method) || onlyWaits || call.continuation) return await next(call);

    let missing = await this.#missingFor(call);
    const hasAgreed = Object.values(request.answers ?? {}).some(({ action }) => action === 'accept');
    for (let waited = 0; hasAgreed && missing.length > 0 && waited < WAIT_MS; waited += POLL_MS) {
      if (call.listener.signal.aborted) break;
      await sleep(POLL_MS);
      missing = await this.#missingFor(call);
    }
    if (missing.length > 0) return askToConnect(call, missing);

    const outcome = await next(call);
    const wasRefused = 'failure' in outcome && outcome.failure.code === 'connection_required';
    missing = wasRefused ? await this.#missingFor(call) : [];
    return missing.length > 0 ? askToConnect(call, missing) : outcome;
  }

  #missingFor({ server, request }: Call): Promise<MissingAccount[]> {
    return this.links.missingFor(server.project.id, server.connections ?? [], request.caller);
  }
}
