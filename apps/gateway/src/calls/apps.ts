/** MCP Apps: a tool can have a view, a page that the client shows and that calls tools itself. */
import { isJsonObject, type JsonObject } from '@berth/contracts';

export const APPS_EXTENSION = 'io.modelcontextprotocol/ui';

const within = (object: JsonObject | undefined, key: string) =>
  isJsonObject(object?.[key]) ? object[key] : {};

export const knowsApps = (capabilities: JsonObject | undefined) =>
  APPS_EXTENSION in within(capabilities, 'extensions');

/** The URIs of a tool's view, including those under keys that predate the extension. */
export function viewsOf(tool: JsonObject): string[] {
  const meta = within(tool, '_meta');
  const uris = [within(meta, 'ui').resourceUri, meta['ui/resourceUri'], meta['openai/outputTemplate']];
  return uris.filter((uri): uri is string => typeof uri === 'string' && uri.startsWith('ui://'));
}

export function isVisibleTo(user: 'model' | 'app', tool: JsonObject): boolean {
  const meta = within(tool, '_meta');
  const { visibility } = within(meta, 'ui');
  if (Array.isArray(visibility)) return visibility.includes(user);
  return user === 'app' || meta['openai/visibility'] !== 'private';
}

/** The same tool under another name, which the client does not show to its model. */
export function forAppsOnly(tool: JsonObject, name: string): JsonObject & { name: string } {
  const meta = within(tool, '_meta');
  return { ...tool, name, _meta: { ...meta, ui: { ...within(meta, 'ui'), visibility: ['app'] } } };
}
