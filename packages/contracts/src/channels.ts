import { z } from 'zod';
import { Notification } from './calls.ts';
import { TaskEvent } from './jobs.ts';
import { JsonObject } from './json.ts';

export interface Channel<T> {
  name: string;
  schema: z.ZodType<T>;
}

const channel = <T>(name: string, schema: z.ZodType<T>): Channel<T> => ({ name, schema });

/** No events means that the task's state has changed, and is to be read. Text is the row of a task that has finished. */
const TaskNews = z.union([z.array(TaskEvent), z.string()]);

/** With a `callerId`, it is for that caller alone. `isDeploy` is set if Berth sends it, as another version or none is live. */
export const ServerEvent = Notification.extend({
  callerId: z.string().optional(),
  isDeploy: z.boolean().optional(),
});
export type ServerEvent = z.infer<typeof ServerEvent>;

/** For whichever gateway holds a 2025 session's own stream. */
export const SessionEvent = z.discriminatedUnion('type', [
  /** The HTTP+SSE transport sends everything there. */
  z.object({ type: z.literal('message'), message: JsonObject }),
  z.object({
    type: z.literal('task'),
    projectId: z.string(),
    taskId: z.string(),
    progressToken: z.unknown().optional(),
  }),
  /** Every stream but the one named is to end. */
  z.object({ type: z.literal('closed'), except: z.string().optional() }),
]);
export type SessionEvent = z.infer<typeof SessionEvent>;

/** For the one gateway that holds a 2025 client's call. It looks the call up within the session. */
export const GatewayMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), sessionId: z.string(), id: z.string(), answer: JsonObject }),
  z.object({
    type: z.literal('resume'),
    projectId: z.string(),
    sessionId: z.string(),
    stream: z.string(),
    after: z.int(),
    replyTo: z.string(),
  }),
]);
export type GatewayMessage = z.infer<typeof GatewayMessage>;

/** The rest of a stream, for the gateway at which it was resumed. `unknown` means that it was not kept. */
export const Replay = z.object({
  events: z.array(z.object({ position: z.int(), json: z.string() })),
  state: z.enum(['open', 'ended', 'unknown']),
});
export type Replay = z.infer<typeof Replay>;

/** Every channel of the bus that carries a tenant's data. Each name holds its owner's id. */
export const channels = {
  taskNews: (projectId: string, taskId: string) => channel(`${projectId}:task:${taskId}`, TaskNews),
  /** Tells the worker that runs a task to look at it: it has been cancelled or answered. */
  taskControl: (projectId: string, taskId: string) => channel(`${projectId}:control:${taskId}`, z.null()),
  serverEvents: (projectId: string, serverId: string) =>
    channel(`${projectId}:server:${serverId}`, ServerEvent),
  sessionEvents: (projectId: string, sessionId: string) =>
    channel(`${projectId}:session:${sessionId}`, SessionEvent),
  replay: (projectId: string, id: string) => channel(`${projectId}:replay:${id}`, Replay),
  /** Lines that say how far a deploy has come. */
  deployProgress: (projectId: string, versionId: string) =>
    channel(`${projectId}:deploy:${versionId}`, z.string()),
  gateway: (gatewayId: string) => channel(`gateway:${gatewayId}`, GatewayMessage),
};

/** Tells every worker that sandboxes are out of date: one server's, or all of a project's. */
export const OUTDATED = channel(
  'outdated',
  z.object({ projectId: z.string(), serverId: z.string().optional() }),
);

/** Tells every worker that a project's secrets or grants have a new revision. */
export const REVISED = channel('revised', z.object({ projectId: z.string() }));

/** Asks the worker that holds a volume to end its process, once that has no calls. */
export const VOLUME_WANTED = channel('volume-wanted', z.object({ serverId: z.string(), owner: z.string() }));

/** Tells every worker that volumes or versions have been deleted, so that their folders can go. */
export const FILES_DELETED = channel('files-deleted', z.null());

/** Tells every worker that the operator has forbidden a tenant to run processes. */
export const PROCESSES_FORBIDDEN = channel('processes-forbidden', z.null());

/** Tells every gateway which member of a composed server some resources belong to. Each key is a digest. */
export const RESOURCES_NAMED = channel(
  'resources-named',
  z.object({ memberId: z.string(), keys: z.array(z.string()) }),
);

/** Takes a 2025 client's cancellation to whichever gateway holds the call. */
export const CANCELLED_REQUESTS = channel('cancelled', z.object({ requestKey: z.string() }));
