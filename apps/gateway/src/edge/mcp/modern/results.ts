import { isJsonObject, type JsonObject, Questions, type RpcError, TASK_REQUIRED } from '@berth/contracts';
import { INTERNAL_ERROR, SERVER_INFO_META_KEY } from '@modelcontextprotocol/server';
import type { Answer } from '../../../calls/answers.ts';
import { URL_ELICITATION_REQUIRED } from '../../../calls/server-call.ts';
import { type LiveServer, toolShownAs } from '../../../servers/live-server.ts';

const CACHEABLE = /^(server\/discover|resources\/read|.*\/list)$/;
/** Codes that only the older revisions know. */
const RETIRED_CODES = new Set([-32_001, -32_002, -32_003, -32_004, -32_042]);

export const modernError = (error: RpcError): RpcError =>
  RETIRED_CODES.has(error.code) ? { ...error, code: INTERNAL_ERROR } : error;

/**
 * A 2025 server sends the user to a page by returning an error, and is then called again. This turns the
 * error into questions.
 */
export function urlElicitationsIn(
  { code, data }: RpcError,
  { elicitation }: JsonObject,
): Questions | undefined {
  const pages = code === URL_ELICITATION_REQUIRED && isJsonObject(data) && data.elicitations;
  if (!Array.isArray(pages) || !(isJsonObject(elicitation) && elicitation.url)) return undefined;
  return Questions.safeParse(
    Object.fromEntries(
      pages.map((params: unknown, index) => [`page-${index}`, { method: 'elicitation/create', params }]),
    ),
  ).data;
}

export function typed(
  server: LiveServer,
  resultType: 'complete' | 'input_required' | 'task',
  result: JsonObject,
): JsonObject {
  const { _meta: meta } = result;
  return {
    ...result,
    resultType,
    _meta: { ...(isJsonObject(meta) && meta), [SERVER_INFO_META_KEY]: server.manifest.info },
  };
}

function withTaskMark(tool: unknown, server: LiveServer): unknown {
  if (!isJsonObject(tool) || !toolShownAs(server, tool.name as string)?.taskRequired) return tool;
  return { ...tool, _meta: { ...(isJsonObject(tool._meta) && tool._meta), [TASK_REQUIRED]: true } };
}

export function completed(server: LiveServer, method: string, answer: Answer): Answer {
  if ('error' in answer) return { error: modernError(answer.error) };
  const result = typed(server, 'complete', answer.result);
  if (method === 'tools/list' && Array.isArray(result.tools))
    result.tools = result.tools.map((tool) => withTaskMark(tool, server));
  if (method !== 'tools/call' && CACHEABLE.test(method)) {
    // A redeploy can come at any moment, and lists may differ by caller.
    result.ttlMs ??= 0;
    result.cacheScope ??= 'private';
  }
  return { result };
}
