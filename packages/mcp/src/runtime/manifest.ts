import type { Manifest } from '../host.ts';
import type { Registration } from '../registry.ts';
import type { McpServer } from '../server.ts';
import type { Catalog } from './catalog.ts';

export function buildManifest(server: McpServer, catalog: Catalog, registration: Registration): Manifest {
  const { instructions, ...info } = server.metadata();
  const tools = [...catalog.tools.values()];
  const resources = [...catalog.resources.values()];
  const prompts = [...catalog.prompts.values()];
  const items = [...tools, ...resources, ...prompts];
  const { scopes = [], scopesSupported, middleware = [] } = registration;
  const hasApps = resources.some(({ key }) => key.startsWith('ui://'));
  return {
    info,
    ...(instructions && { instructions }),
    // A list that is empty now may fill at run time, and a client learns capabilities only once.
    capabilities: {
      tools: { listChanged: true },
      resources: { subscribe: true, listChanged: true },
      prompts: { listChanged: true },
      completions: {},
      logging: {},
      ...(hasApps && { extensions: { 'io.modelcontextprotocol/ui': {} } }),
    },
    tools: tools.map(({ definition }) => definition),
    resources: resources.filter(({ template }) => !template).map(({ definition }) => definition),
    resource_templates: resources.filter(({ template }) => template).map(({ definition }) => definition),
    prompts: prompts.map(({ definition }) => definition),
    tool_policies: tools
      .map(({ policy }) => policy)
      .filter((policy) => policy.scopes.length > 0 || policy.long_running || policy.prepares),
    scopes,
    scopes_supported: scopesSupported ?? [...new Set([...scopes, ...tools.flatMap((tool) => tool.scopes)])],
    dynamic_lists: items.some(({ item }) => item.shouldRegister !== undefined),
    middleware: middleware.length > 0,
    // Last, because making the definitions adds to them.
    warnings: [
      ...catalog.warnings,
      ...items.flatMap(({ warnings }) => warnings),
      ...(items.length === 0 ? [`${info.name} has no tools, resources or prompts.`] : []),
    ],
  };
}
