import { isJsonObject, type JsonObject, type Reply, type RpcError } from '@berth/contracts';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { type Answer, answerTo } from '../../../calls/answers.ts';
import { MISSING_CAPABILITY, toolError } from '../../../calls/server-call.ts';
import { type LiveServer, toolShownAs } from '../../../servers/live-server.ts';
import { NEWEST_LEGACY_VERSION } from '../versions.ts';
import { viewOf } from '../../../calls/tool-view.ts';

const RESOURCE_NOT_FOUND = -32_002;
const FIRST_WITH_LINKS = '2025-06-18';

/** Before 2026-07-28, structured output had to be an object. Anything else goes under `result`. */
const needsWrapping = (schema: unknown): schema is JsonObject =>
  isJsonObject(schema) && schema.type !== 'object';

function withObjectOutput(tool: unknown): unknown {
  if (!isJsonObject(tool) || !needsWrapping(tool.outputSchema)) return tool;
  const { $schema, ...schema } = tool.outputSchema;
  const moved: unknown = JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === '$ref' && typeof value === 'string' ? value.replace(/^#(?=\/|$)/, '#/properties/result') : value,
  );
  return {
    ...tool,
    outputSchema: { $schema, type: 'object', properties: { result: moved }, required: ['result'] },
  };
}

function withoutLink(block: unknown): unknown {
  if (!isJsonObject(block) || block.type !== 'resource_link') return block;
  return { type: 'text', text: `${String(block.name)}: ${String(block.uri)}` };
}

function legacyToolResult(result: JsonObject, version: string, tool: JsonObject | undefined): JsonObject {
  const { structuredContent, content } = result;
  if (
    structuredContent !== undefined &&
    (needsWrapping(tool?.outputSchema) || !isJsonObject(structuredContent))
  ) {
    result = { ...result, structuredContent: { result: structuredContent } };
  }
  return version < FIRST_WITH_LINKS && Array.isArray(content)
    ? { ...result, content: content.map(withoutLink) }
    : result;
}

function withTaskSupport(tool: unknown, server: LiveServer): unknown {
  if (!isJsonObject(tool) || !viewOf(server).mayWait(tool.name as string)) return tool;
  const isRequired = toolShownAs(server, tool.name as string)?.taskRequired;
  return { ...tool, execution: { taskSupport: isRequired ? 'required' : 'optional' } };
}

function legacyError(error: RpcError, method: string): Answer {
  const { code, message, data } = error;
  if (method === 'resources/read' && code === INVALID_PARAMS && isJsonObject(data) && 'uri' in data)
    return { error: { ...error, code: RESOURCE_NOT_FOUND } };
  if (method !== 'tools/call' || code !== MISSING_CAPABILITY) return { error };
  const needsTasks =
    isJsonObject(data) &&
    isJsonObject(data.requiredCapabilities) &&
    'extensions' in data.requiredCapabilities;
  if (needsTasks) return { error: { code: METHOD_NOT_FOUND, message } };
  // These revisions have no error code for a missing capability. In a tool result, the model can tell the user.
  return { result: toolError(message) };
}

/** Converts an answer to the session's revision. `called` is the server's own name for the tool, if one was called. */
export function inLegacyShape(
  answer: Answer,
  method: string,
  version: string,
  server: LiveServer,
  called: unknown,
): Answer {
  if ('error' in answer) return legacyError(answer.error, method);
  const { result } = answer;
  if (method === 'tools/call')
    return { result: legacyToolResult(result, version, server.tools.get(called as string)?.definition) };
  if (method !== 'tools/list' || !Array.isArray(result.tools)) return answer;
  const tools = result.tools.map(withObjectOutput);
  return {
    result: {
      ...result,
      tools: version < NEWEST_LEGACY_VERSION ? tools : tools.map((tool) => withTaskSupport(tool, server)),
    },
  };
}

export const legacyToolAnswer = (reply: Reply, version: string, server: LiveServer, called: string) =>
  inLegacyShape(answerTo('tools/call', reply), 'tools/call', version, server, called);
