import {
  isJsonObject,
  type JsonObject,
  type Manifest,
  type Reply,
  type Settings,
  type SpanParent,
  type WorkerLink,
} from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Given } from '../dependencies.ts';
import { repairTool } from '../servers/client-fit.ts';
import { withHandles } from '../tasks/handles.ts';
import { type CallListener, callUnasked, forWorker, invalidParams, type ServerCall } from './server-call.ts';

/** Each method's key in its result, and in the manifest. */
const LISTS = {
  'tools/list': ['tools', 'tools'],
  'prompts/list': ['prompts', 'prompts'],
  'resources/list': ['resources', 'resources'],
  'resources/templates/list': ['resourceTemplates', 'resource_templates'],
} as const;
export type ListMethod = keyof typeof LISTS;
export type ListName = (typeof LISTS)[ListMethod][1];

export const listNameOf = (method: ListMethod): ListName => LISTS[method][1];
export const isListMethod = (method: string): method is ListMethod => Object.hasOwn(LISTS, method);
export const hasFixedLists = ({ changes_lists, dynamic_lists }: Manifest) => !changes_lists && !dynamic_lists;

/** Answers the list methods, a page at a time. Whatever the manifest can answer wakes no sandbox. */
@Injectable()
export class Lists {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('worker') private readonly worker: WorkerLink,
  ) {}

  async page(
    method: ListMethod,
    { server, request }: ServerCall,
    read: () => Promise<JsonObject[] | Reply>,
  ): Promise<Reply> {
    // A cursor names its version: pages of two versions would skip some items and repeat others.
    const cursor = request.params.cursor ?? `${server.version}:0`;
    const [, version, offset] = (typeof cursor === 'string' && /^(\d+):(\d{1,9})$/.exec(cursor)) || [];
    if (Number(version) !== server.version)
      return invalidParams(
        'The cursor is not valid, or the server has been deployed again. List from the start.',
      );

    const whole = await read();
    if (!Array.isArray(whole)) return whole;
    const items = method === 'tools/list' ? withHandles(server, whole) : whole;
    const end = Number(offset) + this.settings.limits.list_page;
    return {
      result: {
        [LISTS[method][0]]: items.slice(Number(offset), end),
        ...(end < items.length && { nextCursor: `${server.version}:${end}` }),
      },
    };
  }

  /** All that this caller may see, or why that could not be learnt. */
  async whole(
    method: ListMethod,
    { server, request }: ServerCall,
    parent: SpanParent,
    listener: CallListener,
  ): Promise<JsonObject[] | Reply> {
    const { manifest } = server;
    const [key, recorded] = LISTS[method];
    const call = forWorker(server, { method, params: {}, caller: request.caller }, parent);
    // A remote server's resources are data, and so are not pinned as its definitions are.
    const isRemoteData =
      server.settings.remote && method === 'resources/list' && manifest.capabilities.resources;
    // A process that is not running would start with the lists that were recorded at deploy.
    if (
      !isRemoteData &&
      (hasFixedLists(manifest) || !(manifest.dynamic_lists || (await this.worker.isWarm(call))))
    )
      return manifest[recorded];
    const reply = await callUnasked(this.worker, call, listener);
    if (!('result' in reply)) return reply;
    const given = reply.result[key];
    const items = Array.isArray(given) ? given.filter(isJsonObject) : [];
    return method === 'tools/list' ? items.map(repairTool) : items;
  }
}
