import type { Call, Dispatcher, Host, JsonObject, Manifest } from '../host.ts';
import type { Registration } from '../registry.ts';
import { createResolver } from '../resolver.ts';
import { holdsScope } from '../scopes.ts';
import { isServerClass, listenTo, McpServer, resolverOf } from '../server.ts';
import { describeValue, isPromise } from '../values.ts';
import { admit } from './admit.ts';
import { Catalog } from './catalog.ts';
import { complete } from './completion.ts';
import { buildManifest } from './manifest.ts';
import type { MountedItem, ServerParts } from './mounted-item.ts';
import { PREPARE } from './mounted-tool.ts';
import {
  asProtocolError,
  invalidParams,
  missingResource,
  stringParam,
  unknownMethod,
} from './protocol-errors.ts';

async function visibleDefinitions(items: Iterable<MountedItem>, call: Call): Promise<JsonObject[]> {
  const all = [...items];
  const visible = await Promise.all(all.map(async (item) => await item.isVisible(call)));
  return all.filter((_, index) => visible[index]).map(({ definition }) => definition);
}

function instantiate({ server, resolver }: Registration): McpServer {
  if (server instanceof McpServer) return server;
  if (isServerClass(server)) return new server({ resolver });
  throw new TypeError(`Expected a class that extends McpServer, not ${describeValue(server)}.`);
}

export class KitDispatcher implements Dispatcher {
  readonly #registration: Registration;
  readonly #serverParts: ServerParts;
  #catalog: Catalog;
  #listsChanged = false;

  constructor(registration: Registration, host: Host) {
    const server = instantiate(registration);
    const resolver = registration.resolver ?? resolverOf(server) ?? createResolver();
    this.#registration = registration;
    this.#serverParts = { server, resolver, env: host.env };
    this.#catalog = new Catalog(this.#serverParts);
    listenTo(server, (method, params) => {
      if (method.endsWith('/list_changed')) {
        // A broken list throws here, at the code that broke it, and the last good one stays in use.
        this.#catalog = new Catalog(this.#serverParts, this.#catalog);
        this.#listsChanged = true;
      }
      host.notify(method, params);
    });
  }

  get catalog(): Catalog {
    return this.#catalog;
  }

  async manifest(): Promise<Manifest> {
    const manifest = buildManifest(this.#serverParts.server, this.#catalog, this.#registration);
    return this.#listsChanged ? { ...manifest, dynamic_lists: true } : manifest;
  }

  handle(call: Call): Promise<JsonObject> {
    if (call.method === 'tools/call' || call.method === PREPARE) return this.#callTool(call);
    return this.#route(call).catch((error: unknown) => {
      throw asProtocolError(call, error);
    });
  }

  async #callTool(call: Call): Promise<JsonObject> {
    const name = stringParam(call, 'name');
    const tool = this.#catalog.tools.get(name);
    const visible = tool?.isVisible(call);
    if (!tool || !(isPromise(visible) ? await visible : visible))
      throw invalidParams(`Unknown tool: ${name}`);
    // The gateway knows only the scopes of the tools that were there at deploy.
    const missing = this.#listsChanged
      ? tool.scopes.filter((scope) => !holdsScope(call.caller.scopes, scope))
      : [];
    if (missing.length > 0)
      throw invalidParams(`${name} needs a token with these scopes: ${missing.join(', ')}.`);
    return await tool.call(call);
  }

  async #route(call: Call): Promise<JsonObject> {
    const { tools, resources, prompts } = this.#catalog;
    switch (call.method) {
      case 'tools/list':
        return { tools: await visibleDefinitions(tools.values(), call) };
      case 'resources/list': {
        const fixed = [...resources.values()].filter(({ template }) => !template);
        return { resources: await visibleDefinitions(fixed, call) };
      }
      case 'resources/templates/list': {
        const templates = [...resources.values()].filter(({ template }) => template);
        return { resourceTemplates: await visibleDefinitions(templates, call) };
      }
      case 'prompts/list':
        return { prompts: await visibleDefinitions(prompts.values(), call) };
      case 'resources/read':
        return await this.#readResource(call);
      case 'prompts/get':
        return await this.#getPrompt(call);
      case 'completion/complete':
        return await complete(this.#catalog, call);
      case 'berth/admit':
        return await admit(this.#registration.middleware ?? [], call);
      default:
        throw unknownMethod(call.method);
    }
  }

  async #readResource(call: Call): Promise<JsonObject> {
    const uri = stringParam(call, 'uri');
    const { resources } = this.#catalog;
    const fixed = resources.get(uri);
    if (fixed && !fixed.template && (await fixed.isVisible(call))) return await fixed.read(uri, {}, call);
    for (const resource of resources.values()) {
      const variables = resource.template?.match(uri);
      if (variables && (await resource.isVisible(call))) return await resource.read(uri, variables, call);
    }
    throw missingResource(uri);
  }

  async #getPrompt(call: Call): Promise<JsonObject> {
    const name = stringParam(call, 'name');
    const prompt = this.#catalog.prompts.get(name);
    if (!prompt || !(await prompt.isVisible(call))) throw invalidParams(`Unknown prompt: ${name}`);
    return await prompt.get(call);
  }
}
