import { readFile } from 'node:fs/promises';
import {
  BerthError,
  invalid,
  type JsonObject,
  type Manifest,
  PROGRESS,
  type Reply,
  ServerSettings,
} from '@berth/contracts';
import { Scrubber } from '@berth/scrubber';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Projects } from '../../accounts/projects/projects.service.ts';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { Backends } from '../../calls/backends.ts';
import type { Backend, Call } from '../../calls/call.ts';
import { type ListMethod, listNameOf } from '../../calls/lists.ts';
import { invalidParams, unknownMethod, unknownTool } from '../../calls/server-call.ts';
import { Handlers } from '../../core/handlers.ts';
import { MANAGEMENT_ID, MANAGEMENT_ROUTE } from '../../core/management-identity.ts';
import { Origins } from '../../core/origins.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { lacksScope, requirePermission } from '../../core/permission-checks.ts';
import { type Actor, holdsAnywhere } from '../../core/principal.ts';
import { parsed, problemOf } from '../../core/problems.ts';
import { Kinds } from '../../kinds/kinds.ts';
import { type LiveServer, toolsOf } from '../../servers/live-server.ts';
import { BRIEF_TOOLS, briefResult, takesDetail } from './brief-result.ts';
import { operationTools } from './operation-tools.ts';
import { scrubbedResult } from './scrubbed-result.ts';
import { definitionOf, type ProjectCall, type Tool, type ToolCall } from './tool.ts';
import { FunctionTools } from './tools/functions.ts';
import { SecretTools } from './tools/secrets.ts';
import { ServerTools } from './tools/servers.ts';
import { SourceTools } from './tools/sources.ts';
import { TraceTools } from './tools/traces.ts';

const GUIDE_FILE = new URL('../../../guide.md', import.meta.url);
const GUIDE = {
  uri: 'berth://guide',
  name: 'authoring-guide',
  title: 'Writing functions and servers for Berth',
  description: 'Read this before you write code: functions, MCP servers, secrets, SQL and stored results.',
  mimeType: 'text/markdown',
};

const INSTRUCTIONS =
  "Berth hosts HTTP functions and MCP servers, with secrets and SQL tables. Read berth://guide, call list_secrets, deploy, try it with call_function or call_server, and debug with get_trace and get_logs. To fix what is deployed, use get_source and edit_source. project_id is from list_projects; leave it out if there is only one. You never see or set a secret's value: request_secret gives a link at which a person types it.";

const Detail = z.object({ detail: z.boolean().nullish() });

const asResult = (value: object) => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
  structuredContent: value,
});

/** A result, and not a protocol error, so that the model reads what to do. */
function asError(refusal: BerthError): JsonObject {
  const { status, code, detail, errors } = problemOf(refusal);
  const text = `Error ${status} (${code}): ${detail}`;
  return {
    content: [{ type: 'text', text }],
    structuredContent: { status, code, detail, errors },
    isError: true,
  };
}

/** The server at `/v1/mcp`. Its tools run the handlers and services that the REST routes do. */
@Injectable()
export class ManagementServer implements Backend {
  readonly #tools: Map<string, Tool>;
  #server: LiveServer | undefined;

  constructor(
    private readonly projects: Projects,
    private readonly scrubbers: Scrubbers,
    private readonly origins: Origins,
    backends: Backends,
    handlers: Handlers,
    kinds: Kinds,
    functionTools: FunctionTools,
    secretTools: SecretTools,
    serverTools: ServerTools,
    sourceTools: SourceTools,
    traceTools: TraceTools,
  ) {
    const tools = [
      ...operationTools(handlers, kinds.operations),
      ...[functionTools, secretTools, serverTools, sourceTools, traceTools].flatMap((box) => box.tools),
    ];
    // `list_projects` comes first, since the others take its ids.
    this.#tools = new Map(
      tools.toSorted((a, b) => Number(a.inProject) - Number(b.inProject)).map((tool) => [tool.name, tool]),
    );
    backends.register(MANAGEMENT_ID, this);
  }

  get server(): LiveServer {
    return (this.#server ??= this.#describe());
  }

  list(_call: Call, method: ListMethod): JsonObject[] {
    return this.server.manifest[listNameOf(method)];
  }

  async invoke(call: Call): Promise<Reply> {
    const { method, params } = call.request;
    if (method === 'tools/call') return await this.#callTool(call);
    if (method !== 'resources/read') return unknownMethod(method);
    if (params.uri !== GUIDE.uri) return invalidParams(`The only resource is ${GUIDE.uri}.`);
    const { uri, mimeType } = GUIDE;
    return { result: { contents: [{ uri, mimeType, text: await readFile(GUIDE_FILE, 'utf8') }] } };
  }

  async #callTool({ request: { params }, principal, http, listener, idempotencyKey }: Call): Promise<Reply> {
    const tool = this.#tools.get(params.name as string);
    const given = (params.arguments ?? {}) as JsonObject;
    if (!tool || !principal || !http) return unknownTool(String(params.name));
    const by: Actor = { ...principal, origin: this.origins.of(http, 'mcp') };
    listener.traced(by.origin.traceId);
    // Thrown and not returned, so that an OAuth client gets a 403 and can request the scope.
    if (
      tool.permission === 'manage' &&
      ![...by.tenants.values()].some((access) => holdsAnywhere(access, 'manage'))
    )
      throw lacksScope(`${tool.name} needs the "manage" scope.`, ['manage']);

    let lines = 0;
    const progress = (message: string) =>
      listener.notify({ method: PROGRESS, params: { progress: ++lines, message } });
    const call: ToolCall = { by, http, signal: listener.signal, idempotencyKey, progress };
    let project: OwnedProject | undefined;
    try {
      if (!tool.inProject) {
        requirePermission(by, tool.permission);
        return { result: asResult(await tool.run(parsed(tool.input, given) as never, call)) };
      }
      const { project_id, ...input } = given;
      project = await this.#projectFor(by, tool, project_id);
      const { detail, ...own } = input;
      const isDetailed = takesDetail(tool.name) && parsed(Detail, { detail }).detail === true;
      const inProject: ProjectCall = { ...call, project, isDetailed };
      const result = await tool.run(
        parsed(tool.input, takesDetail(tool.name) ? own : input) as never,
        inProject,
      );
      const scrubbed = scrubbedResult(result, await this.scrubbers.of(project));
      const remedy = BRIEF_TOOLS.get(tool.name);
      return { result: asResult(remedy && !isDetailed ? briefResult(scrubbed, remedy) : scrubbed) };
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      const secrets = project ? await this.scrubbers.of(project) : Scrubber.NONE;
      return {
        result: asError(new BerthError(error.code, secrets.text(error.message), secrets.json(error.details))),
      };
    }
  }

  async #projectFor(by: Actor, { permission }: Tool, given: unknown): Promise<OwnedProject> {
    if (typeof (given ?? '') !== 'string') throw invalid('project_id: must be text.');
    const project = await this.projects.choose(by, (given as string | null) || undefined);
    requirePermission(by, permission, project);
    return project;
  }

  #describe(): LiveServer {
    const manifest: Manifest = {
      default_state: 'stateless',
      info: { name: 'berth', title: 'Berth', version: '1' },
      instructions: INSTRUCTIONS,
      capabilities: { tools: {}, resources: {} },
      tools: Array.from(this.#tools.values(), definitionOf),
      resources: [GUIDE],
      resource_templates: [],
      prompts: [],
      tool_policies: [],
      scopes: [],
      scopes_supported: [],
      dynamic_lists: false,
      changes_lists: false,
      middleware: false,
      warnings: [],
    };
    // `Agents` authenticates its callers, who need no `mcp` scope.
    const settings = ServerSettings.parse({ auth: 'none' });
    return {
      id: MANAGEMENT_ID,
      slug: MANAGEMENT_ID,
      route: MANAGEMENT_ROUTE,
      kind: MANAGEMENT_ID,
      isBuiltIn: true,
      project: { id: MANAGEMENT_ID, tenantId: '', revision: 0 },
      tenant: { suspended: false, quotas: {} },
      sampleRate: 1,
      paused: false,
      policy: {},
      secrets: Scrubber.NONE,
      dependsOn: [],
      versionId: '',
      version: 0,
      settings,
      manifest,
      capabilities: manifest.capabilities,
      tools: toolsOf(manifest, settings),
      waitTool: '',
    };
  }
}
