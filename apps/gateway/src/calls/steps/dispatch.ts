import type { Settings } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../../core/dependencies.ts';
import { Backends } from '../backends.ts';
import type { Call } from '../call.ts';
import { idempotencyOf, withAnonymousKey } from '../idempotency.ts';
import { KeyedCalls } from '../keyed-calls.ts';
import { isListMethod, type ListMethod, resultKeyOf } from '../lists.ts';
import { invalidParams, type Outcome } from '../server-call.ts';
import { withHandles } from '../tasks/handles.ts';
import { TaskCalls } from '../tasks/task-calls.ts';

@Injectable()
export class Dispatch {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly backends: Backends,
    private readonly tasks: TaskCalls,
    private readonly keyed: KeyedCalls,
  ) {}

  run(call: Call): Outcome | Promise<Outcome> {
    const { server, handler } = call;
    const { method, params } = call.request;
    if (handler) return handler.call(call);
    if (isListMethod(method)) return this.#page(call, method);
    if (method === 'tools/call' && params.name === server.waitTool) return this.tasks.wait(call);
    return method === 'tools/call' && call.idempotencyKey !== undefined && call.request.caller.oneRequest
      ? withAnonymousKey(call, (keyed) => this.#invoke(keyed))
      : this.#invoke(call);
  }

  #invoke(call: Call): Outcome | Promise<Outcome> {
    if (!call.approvalRules) return this.backends.of(call.server).invoke(call);
    const ask = () => this.tasks.start({ attempts: 1 }, call);
    const idempotency = idempotencyOf(call);
    // If the first call with this key ran without approval, a repeat gets that call's result.
    return idempotency ? this.keyed.call(call, idempotency, ask) : ask();
  }

  async #page(call: Call, method: ListMethod): Promise<Outcome> {
    const { server, request } = call;
    // A cursor names its version: pages of two versions would skip some items and repeat others.
    const cursor = request.params.cursor ?? `${server.version}:0`;
    const [, version, offset] = (typeof cursor === 'string' && /^(\d+):(\d{1,9})$/.exec(cursor)) || [];
    if (Number(version) !== server.version)
      return invalidParams(
        'The cursor is not valid, or the server has been deployed again. List from the start.',
      );

    const whole = await this.backends.offered(call, method);
    if (!Array.isArray(whole)) return whole;
    const items = method === 'tools/list' ? withHandles(server, whole) : whole;
    const end = Number(offset) + this.settings.limits.list_page;
    return {
      result: {
        [resultKeyOf(method)]: items.slice(Number(offset), end),
        ...(end < items.length && { nextCursor: `${server.version}:${end}` }),
      },
      meta: call.listMeta,
    };
  }
}
