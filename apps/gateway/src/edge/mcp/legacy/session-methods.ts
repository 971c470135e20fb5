import type { JsonObject, Reply } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { MethodHandler } from '../../../calls/call.ts';
import { MemberAccess } from '../../../calls/member-calls.ts';
import { invalidParams } from '../../../calls/server-call.ts';
import { LOG_LEVELS } from '../call-relay.ts';
import { ServerEvents } from '../server-events.ts';
import { type Session, Sessions } from './sessions.ts';
import { hasTasks, TASKS_CAPABILITY } from './tasks.ts';

const MOST_SUBSCRIPTIONS = 1000;
const LONGEST_URI = 2048;
const DONE: Reply = { result: {} };

async function subscribe(
  sessions: Sessions,
  session: Session,
  { uri }: JsonObject,
  wanted: boolean,
): Promise<Reply> {
  if (typeof uri !== 'string' || uri.length > LONGEST_URI) {
    return invalidParams(`params.uri must be a URI of at most ${LONGEST_URI} characters.`);
  }
  if (wanted && session.state.subscriptions.length >= MOST_SUBSCRIPTIONS) {
    return invalidParams(`A session can subscribe to at most ${MOST_SUBSCRIPTIONS} resources.`);
  }
  const text = JSON.stringify(uri);
  await sessions.change(session, ({ subscriptions }) => ({
    subscriptions: subscriptions.filter((other) => other !== text).concat(wanted ? [text] : []),
  }));
  return DONE;
}

async function setLevel(sessions: Sessions, session: Session, { level }: JsonObject): Promise<Reply> {
  if (!LOG_LEVELS.includes(level))
    return invalidParams(`params.level must be one of ${LOG_LEVELS.join(', ')}.`);
  await sessions.change(session, () => ({ logLevel: level as string }));
  return DONE;
}

/** The methods that are about the session, which no server ever sees. */
@Injectable()
export class SessionMethods {
  constructor(
    private readonly sessions: Sessions,
    private readonly events: ServerEvents,
    private readonly members: MemberAccess,
  ) {}

  handler(method: string, session: Session): MethodHandler | undefined {
    const { sessions } = this;
    switch (method) {
      case 'initialize':
        return {
          call: async (call) => {
            const { capabilities, manifest } = call.server;
            const result = {
              protocolVersion: session.protocolVersion,
              capabilities: hasTasks(session) ? { ...capabilities, tasks: TASKS_CAPABILITY } : capabilities,
              serverInfo: manifest.info,
              instructions: await this.members.instructions(call),
            };
            return { result };
          },
        };
      case 'ping':
        return { call: () => DONE };
      case 'logging/setLevel':
        return { call: ({ request }) => setLevel(sessions, session, request.params) };
      case 'resources/unsubscribe':
        return { call: ({ request }) => subscribe(sessions, session, request.params, false) };
      case 'resources/subscribe':
        return {
          call: async ({ server, request: { params, caller } }) => {
            const reply = await subscribe(sessions, session, params, true);
            if (reply === DONE) await this.events.subscribe({ server, caller }, [params.uri as string]);
            return reply;
          },
        };
      default:
        return undefined;
    }
  }
}
