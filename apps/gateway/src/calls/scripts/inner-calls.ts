import { addAbortListener } from 'node:events';
import type { IncomingMessage } from 'node:http';
import {
  BerthError,
  CANCELLED,
  type Caller,
  interrupted,
  isJsonObject,
  type JsonObject,
  type Reply,
  type ScriptResult,
  type SpanParent,
} from '@berth/contracts';
import { isOutage, outageOf, stepKeyOf, type StoredTask, type TaskRef } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type LiveServer, toolShownAs } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { Pipeline } from '../pipeline.ts';
import { denied, type Outcome } from '../server-call.ts';
import { StoredCalls } from '../task-management/stored-calls.ts';
import { TaskFeeds } from '../tasks/task-feeds.ts';
import { TaskRecords } from '../tasks/task-records.ts';
import { viewOf } from '../tool-view.ts';

const LONGEST_ERROR = 4000;

export interface Script extends TaskRef {
  attempt: number;
  code: string;
  createdAt: Date;
  lastEvent: number;
  /** The composed server, as it was when this attempt began. */
  server: LiveServer;
  caller: Caller;
  parent: SpanParent;
  /** For the members' middleware. Set only on the gateway that received the request. */
  http?: IncomingMessage;
}

/** Ends the script, which cannot catch it. Without a reply, only this gateway's attempt ends. */
export class ScriptEnd extends Error {
  constructor(readonly reply: Reply | undefined) {
    super('The script has been ended.');
  }
}

/** The result that a script receives: structured content, or else the text, or else all content blocks. */
export function resultOf(reply: Reply): ScriptResult {
  if (!('result' in reply))
    return { error: ('error' in reply ? reply.error : reply.failure).message.slice(0, LONGEST_ERROR) };
  const { structuredContent, content, isError } = reply.result;
  const blocks = Array.isArray(content) ? content.filter(isJsonObject) : [];
  const texts = blocks.flatMap(({ type, text }) => (type === 'text' ? String(text) : []));
  if (isError === true) return { error: texts.join('\n').slice(0, LONGEST_ERROR) || 'It failed.' };
  return {
    json: JSON.stringify(structuredContent ?? (texts.length === blocks.length ? texts.join('\n') : blocks)),
  };
}

const isTemporary = (error: unknown) =>
  error instanceof BerthError
    ? error.code === 'unavailable' && error.details.retryAfterSeconds !== undefined
    : isOutage(error);

/** The calls that scripts make. Each enters the pipeline at the script's server, as its caller would now. */
@Injectable()
export class InnerCalls {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly live: LiveServers,
    private readonly stored: StoredCalls,
    private readonly records: TaskRecords,
    private readonly feeds: TaskFeeds,
  ) {}

  /** Throws `ScriptEnd` if the server has been deleted or the caller has lost access. */
  async admit(script: Script): Promise<Pick<Script, 'server' | 'caller'>> {
    const server = await this.live.at(script.server.route);
    if (server?.id !== script.server.id)
      throw new ScriptEnd(interrupted('The script was interrupted because its server was deleted.'));
    const caller = await this.stored.currentCaller(
      server.project,
      server,
      await this.stored.withCurrentGroups(server.project, script.caller),
    );
    if (!caller) throw new ScriptEnd(denied("The script was stopped because its caller's access has ended."));
    return { server, caller };
  }

  isRepeatable(server: LiveServer, shown: string): boolean {
    const view = viewOf(server);
    const name = view.shapes.ownName(shown) ?? '';
    const tools = view.members.flatMap((member) => {
      const own = member.ownName('tools', name);
      return (own !== undefined && toolShownAs(member.server, own)) || [];
    });
    return tools.length > 0 && tools.every(({ attempts }) => attempts > 1);
  }

  /** Undefined if the database or all workers were unavailable and no direct call ran. A task may still have been stored. */
  async call(
    script: Script,
    step: number,
    params: JsonObject,
    signal: AbortSignal,
  ): Promise<Outcome | undefined> {
    const { server, caller, parent, http } = script;
    const call = {
      server,
      request: { method: 'tools/call', params, caller, capabilities: {} },
      scriptStep: stepKeyOf(script.id, step),
      wantsTask: true,
      requestId: `step ${step + 1}`,
      traceparent: `00-${parent.traceId}-${parent.spanId}-01`,
      http,
    };
    let mayHaveRun = false;
    const answered = () => (mayHaveRun = true);
    try {
      return await this.pipeline.run(call, { signal, answered, notify() {}, traced() {} });
    } catch (error) {
      if (!mayHaveRun && isTemporary(error)) return undefined;
      const refusal = error instanceof BerthError ? error : outageOf(error);
      if (!refusal) throw error;
      return { error: { code: refusal.status, message: refusal.message } };
    }
  }

  /** The task that a step became in an earlier attempt. */
  taskOf({ id, projectId }: Script, step: number): Promise<StoredTask | undefined> {
    return this.records.reader.find({ projectId, requestKey: stepKeyOf(id, step) });
  }

  /** `signal` stops the wait, but does not cancel the task. */
  async replyOf(task: StoredTask, signal: AbortSignal, onState: (task: StoredTask) => void): Promise<Reply> {
    const { promise, resolve } = Promise.withResolvers<Reply>();
    const stop = this.feeds.follow(task, 'latest', {
      event() {},
      state(latest) {
        if (!latest) resolve(interrupted('The call was interrupted because its server was deleted.'));
        else if (latest.reply) resolve(latest.reply);
        else onState(latest);
      },
    });
    using _ = addAbortListener(signal, () => resolve(CANCELLED));
    return await promise.finally(stop);
  }
}
