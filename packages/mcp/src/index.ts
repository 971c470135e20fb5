export type { Body, McpContent } from './content.ts';
export type { ClientLogLevel, CompletionRequest, McpContext, McpLog } from './context.ts';
export {
  Audience,
  CacheFor,
  Description,
  Handle,
  Instructions,
  IsDestructive,
  IsIdempotent,
  IsOpenWorld,
  IsReadOnly,
  LastModified,
  LongRunning,
  Meta,
  Name,
  Priority,
  Retry,
  Scopes,
  TaskRequired,
  Version,
} from './decorators.ts';
export type { McpMiddleware, McpMiddlewareRequest, McpMiddlewareResponse } from './middleware.ts';
export { type Arguments, McpPrompt, type McpPromptMessage } from './prompt.ts';
export type { Elicited, McpClient, Root, Sampled, SampleRequest } from './questions.ts';
export { Mcp, type McpLocalBuilder, type McpWebBuilder, type OAuth2McpOptions } from './registry.ts';
export { createResolver, type InjectToken, type McpResolver, type MutableResolver } from './resolver.ts';
export { McpResource } from './resource.ts';
export { McpResponse } from './response.ts';
export { type Caller, type JsonObject, McpError } from './host.ts';
export type { Schema, Schema as ZodLikeObject } from './schema.ts';
export { McpServer, type McpServerMetadata, type McpServerOptions } from './server.ts';
export { McpTestClient, type McpTestClientOptions } from './test-client.ts';
export { type Input, McpTool, type McpToolProgress, type McpToolResult, type McpToolReturn } from './tool.ts';
export type { AudienceRole, ResourceAnnotations, ToolAnnotations } from './traits.ts';
export type { Awaitable } from './values.ts';
export { type Sql, SqlError, type SqlResult } from './sql.ts';
export type { FunctionContext } from './function.ts';
