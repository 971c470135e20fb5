import type { PlannedTool } from '@berth/contracts';
import type { McpToolResult } from '@berth/mcp';
import type { AccessTokens } from './access-tokens.ts';
import { Credentials, type Secrets } from './credentials.ts';
import { resultOf } from './reply.ts';
import { requestOf } from './request.ts';
import { send } from './send.ts';

/** `input` has passed the tool's schema. */
export async function callOperation(
  tool: PlannedTool,
  input: object,
  { env, signal }: { env: Secrets; signal: AbortSignal },
  accessTokens: AccessTokens,
): Promise<McpToolResult> {
  const credentials = new Credentials(tool.security, env, accessTokens, signal);
  const request = requestOf(tool, new Map(Object.entries(input)), await credentials.toSend());
  const response = await send(request, credentials, signal);
  return await resultOf(response, request.url.replace(/\?.*/s, ''), tool.replyHeaders ?? [], credentials);
}
