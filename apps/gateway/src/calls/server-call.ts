import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import {
  type Answers,
  type CallObserver,
  type CallRequest,
  type JsonObject,
  type Notification,
  type Questions,
  type Reply,
  type SpanParent,
  stateOf,
  type WorkerCall,
  type WorkerLink,
} from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import type { Attributes } from '@opentelemetry/api';
import type { Principal } from '../core/principal.ts';
import type { LiveServer } from '../servers/live-server.ts';

/** Where the answers to a question go: to a paused handler, or to a task. `after` is the last event that the client saw. */
export type Continuation = { parked: string } | { task: string; after: number };

/** A request to a server, in a form that is the same for every revision of the protocol. */
export interface ServerCall {
  server: LiveServer;
  request: CallRequest;
  /** Set at the management server. */
  principal?: Principal;
  /** Set for a call from the console. */
  inspection?: { replayOf: string | undefined; isTrial?: boolean };
  continuation?: Continuation;
  /** The client supports Tasks, and wants a long-running tool's task instead of waiting for the result. */
  wantsTask?: boolean;
  /** Undefined also if progress has no way to reach the client. */
  progressToken?: unknown;
  idempotencyKey?: unknown;
  /** Control messages (streams, answers, cancellations and renewals) are counted apart from a caller's requests. */
  isControl?: boolean;
  /** The call did not arrive at the server's own URL: a composed server passed it on, or a task is being retried. */
  isPassedOn?: boolean;
  /** The tool's name as the client sent it, before a step renamed it. */
  calledAs?: string;
  /** Set for a call that a script makes: the request key of its task, if it becomes one. */
  scriptStep?: string;
  /** A person is approving the call, so its arguments must stay as they were shown. */
  isBeingApproved?: boolean;
  /** The call has been counted against the quota already, at another member. */
  isCounted?: boolean;
  /** The span of the work that this call is part of. Such a call gets no span of its own. */
  partOf?: SpanParent;
  /** The rest is mostly for the trace and the server's middleware. */
  requestId: string | number;
  protocolVersion?: string;
  sessionId?: string;
  traceparent?: unknown;
  attributes?: Attributes;
  /** Undefined if Berth makes the request itself, such as for a retry or an approval. */
  http?: IncomingMessage;
}

/**
 * Asks the client questions while its request stays open. A transport without one returns the questions as a
 * result.
 */
export interface Conversation {
  /** Resolves to the call's reply if no answer will come. */
  ask(questions: Questions): Promise<{ answers: Answers } | Reply>;
  /** From now on the request waits for this task, until `handoffAt` at the latest. */
  follow(taskId: string, position: number, handoffAt: number | undefined): void;
  /** Sends a task's questions to the client. Any gateway may receive the answers. */
  show(task: StoredTask, questions: Questions): void;
  withdraw(): void;
  /** Calls back when the connection is lost, which does not cancel the call. */
  onAbandoned(listener: () => void): void;
  /** Whether the client can resume the request at another gateway. */
  isResumable(): boolean;
}

/** The reason of a signal that was aborted because the caller lost access, and not by the caller. */
export const ACCESS_LOST = Symbol('access lost');

export interface CallListener extends CallObserver {
  /** Called first, so that the trace id can be sent in the response's headers. */
  traced(traceId: string): void;
  /** `position` is the notification's number among a task's events. */
  notify(notification: Notification, position?: number): void;
  /** A worker has answered a direct call, so the tool may have run even if the call is refused after this. */
  answered?(): void;
  /** For a call that ignores `signal` because it outlives its request. */
  onAccessLost?(listener: () => void): void;
  conversation?: Conversation;
}

export const silentListener = (): CallListener => ({
  signal: new AbortController().signal,
  notify() {},
  traced() {},
});

/** The parent of work that no request waits for, and that no trace shows. */
export const unrecordedSpan = (): SpanParent => ({
  traceId: randomBytes(16).toString('hex'),
  spanId: randomBytes(8).toString('hex'),
});

export interface InputRound {
  questions: Questions;
  continuation: Continuation;
}

/** `advice` is for the server's owner, and goes into the trace. `meta` is added to the reply's `_meta`. */
export type Outcome = (Reply | { input: InputRound } | { task: StoredTask }) & {
  advice?: string;
  meta?: JsonObject;
};

export const forWorker = (server: LiveServer, request: CallRequest, parent: SpanParent): WorkerCall => ({
  projectId: server.project.id,
  versionId: server.versionId,
  revision: server.project.revision,
  stateless: stateOf(server.settings, server.manifest) === 'stateless',
  request,
  parent,
});

export const invalidParams = (message: string): Reply => ({ error: { code: INVALID_PARAMS, message } });
export const unknownMethod = (method: string): Reply => ({
  error: { code: METHOD_NOT_FOUND, message: `Method not found: ${method.slice(0, 200)}` },
});
export const unknownTool = (name: string) => invalidParams(`Unknown tool: ${name.slice(0, 200)}`);

export const denied = (message: string): Reply => ({ failure: { code: 'denied_by_policy', message } });

/** A result, and not a protocol error, so that the model reads it. */
export const toolError = (message: string) => ({
  content: [{ type: 'text', text: `Error: ${message}` }],
  isError: true,
});

export const TASKS_EXTENSION = 'io.modelcontextprotocol/tasks';
/** The server sends the user to a page, and expects the same call again afterwards. */
export const URL_ELICITATION_REQUIRED = -32_042;
export const MISSING_CAPABILITY = -32_021;

export const needsTasks = (what: string): Reply => ({
  error: {
    code: MISSING_CAPABILITY,
    message: `${what} needs a client that supports Tasks.`,
    data: { requiredCapabilities: { extensions: { [TASKS_EXTENSION]: {} } } },
  },
});

/** For the methods that may not ask the client anything. */
export async function callWithoutQuestions(
  worker: WorkerLink,
  call: WorkerCall,
  observer: CallObserver,
): Promise<Reply> {
  const outcome = await worker.call(call, observer);
  if (!('questions' in outcome)) return outcome;
  await worker.dismiss(call.projectId, outcome.parked);
  return {
    error: {
      code: INTERNAL_ERROR,
      message: `The server asked a question during ${call.request.method}, which MCP does not allow.`,
    },
  };
}
