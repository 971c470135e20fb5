import { Turns } from '../http/turns.ts';
import { UnsentReplies } from '../http/unsent-replies.ts';
import { Callers } from './callers.ts';
import { McpEndpoint } from './endpoint.ts';
import { LegacyDoor } from './legacy/door.ts';
import { GatewayMail } from './legacy/gateway-mail.ts';
import { SessionMessages } from './legacy/messages.ts';
import { ClientQuestions } from './legacy/questions.ts';
import { RequestsInFlight } from './legacy/requests-in-flight.ts';
import { SessionMethods } from './legacy/session-methods.ts';
import { Sessions } from './legacy/sessions.ts';
import { SseDoor } from './legacy/sse-door.ts';
import { KeptStreams } from './legacy/streams/kept-streams.ts';
import { Resumption } from './legacy/streams/resumption.ts';
import { SessionStreams } from './legacy/streams/session-streams.ts';
import { OlderTasks } from './legacy/tasks.ts';
import { ModernDoor } from './modern/door.ts';
import { Listening } from './modern/listening.ts';
import { TasksExtension } from './modern/tasks-extension.ts';
import { OpenRequests } from './open-requests.ts';
import { RefusedVisits } from './refused-visits.ts';
import { ServerEvents } from './server-events.ts';

export const DOORS = [
  Callers,
  McpEndpoint,
  OpenRequests,
  Turns,
  UnsentReplies,
  RefusedVisits,
  LegacyDoor,
  GatewayMail,
  SessionMessages,
  ClientQuestions,
  RequestsInFlight,
  SessionMethods,
  Sessions,
  SseDoor,
  KeptStreams,
  Resumption,
  SessionStreams,
  OlderTasks,
  ModernDoor,
  Listening,
  TasksExtension,
  ServerEvents,
];
