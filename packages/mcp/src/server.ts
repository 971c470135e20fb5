import type { Host, JsonObject } from './host.ts';
import type { McpPrompt } from './prompt.ts';
import type { McpResolver } from './resolver.ts';
import type { McpResource } from './resource.ts';
import type { McpTool } from './tool.ts';
import { pickTraits, traitsOf } from './traits.ts';

export type ClassOf<T> = new (...args: never[]) => T;
export type ServerClass = new (options?: McpServerOptions) => McpServer;

export interface McpServerOptions {
  resolver?: McpResolver;
}

export interface McpServerMetadata {
  name: string;
  version: string;
  description?: string;
  instructions?: string;
}

// A server is made of handlers, which take a context. So it adds itself here, and they need not import it.
declare module './context.ts' {
  interface McpContext {
    /** The running server, for its `notify…` methods. */
    readonly server: McpServer;
  }
}

// Kept off the instance, where they could clash with a subclass's members.
const resolvers = new WeakMap<McpServer, McpResolver>();
const listeners = new WeakMap<McpServer, Host['notify'][]>();

export abstract class McpServer {
  protected tools: ClassOf<McpTool>[] = [];
  protected resources: ClassOf<McpResource>[] = [];
  protected prompts: ClassOf<McpPrompt>[] = [];

  constructor({ resolver }: McpServerOptions = {}) {
    if (resolver) resolvers.set(this, resolver);
  }

  metadata(): McpServerMetadata {
    return {
      name: serverName(this.constructor),
      version: '1.0.0',
      ...pickTraits(traitsOf(this.constructor), ['version', 'description', 'instructions']),
    };
  }

  /** Does nothing on an instance that is not being served. */
  async notify(method: string, params?: JsonObject): Promise<void> {
    for (const listener of listeners.get(this) ?? []) listener(method, params);
  }

  notifyResourceUpdated(uri: string): Promise<void> {
    return this.notify('notifications/resources/updated', { uri });
  }

  notifyToolListChanged(): Promise<void> {
    return this.notify('notifications/tools/list_changed');
  }

  notifyResourceListChanged(): Promise<void> {
    return this.notify('notifications/resources/list_changed');
  }

  notifyPromptListChanged(): Promise<void> {
    return this.notify('notifications/prompts/list_changed');
  }
}

export function isServerClass(value: unknown): value is ServerClass {
  return typeof value === 'function' && value.prototype instanceof McpServer;
}

export function serverName(type: { name: string }): string {
  return traitsOf(type).name ?? (type.name || 'default');
}

export function resolverOf(server: McpServer): McpResolver | undefined {
  return resolvers.get(server);
}

export function listenTo(server: McpServer, listener: Host['notify']): void {
  listeners.set(server, [...(listeners.get(server) ?? []), listener]);
}
