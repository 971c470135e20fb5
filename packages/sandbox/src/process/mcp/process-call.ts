import { format } from 'node:util';
import {
  type CallRequest,
  identityOf,
  type JsonObject,
  type LogLevel,
  type Questions,
} from '@berth/contracts';
import { type ClientCall, OpenQuestions } from '@berth/mcp-client';
import type { Question } from '@berth/mcp/runtime';

export interface CallSink {
  asks(id: number, questions: Questions): void;
  notify(id: number, method: string, params: JsonObject): void;
  log(id: number, level: LogLevel, text: string): void;
}

export class ProcessCall implements ClientCall {
  readonly method: string;
  readonly params: JsonObject;
  readonly capabilities: JsonObject;
  readonly identity: string;
  readonly oneRequest: boolean;
  readonly isModern: boolean;
  readonly startedAt = performance.now();
  readonly egressProblems = new Set<string>();
  cancelled = false;
  #questions: OpenQuestions | undefined;
  #onCancel: (() => void) | undefined;

  constructor(
    readonly id: number,
    private readonly request: CallRequest,
    private readonly sink: CallSink,
  ) {
    this.method = request.method;
    this.params = request.params;
    this.capabilities = request.capabilities ?? {};
    this.identity = identityOf(request.caller);
    this.isModern = request.legacy !== true;
    this.oneRequest = request.caller.oneRequest ?? false;
  }

  get caller(): object {
    const { id, kind, name, email, scopes } = this.request.caller;
    return { id, kind, name, email, scopes };
  }

  get questions(): OpenQuestions {
    return (this.#questions ??= new OpenQuestions(this.request.answers ?? {}, (round) =>
      this.sink.asks(this.id, round as Questions),
    ));
  }

  async ask(key: string, question: Question): Promise<JsonObject> {
    if (this.cancelled) throw new Error('The call was cancelled.');
    return await this.questions.ask(key, question);
  }

  notify(method: string, params: JsonObject): void {
    this.sink.notify(this.id, method, params);
  }

  log(level: LogLevel, ...values: unknown[]): void {
    this.sink.log(this.id, level, format(...values));
  }

  onCancel(listener: () => void): void {
    this.#onCancel = listener;
    if (this.cancelled) listener();
  }

  cancel(): void {
    this.cancelled = true;
    this.#onCancel?.();
    this.#questions?.abandon(new Error('The call was cancelled.'));
  }
}
