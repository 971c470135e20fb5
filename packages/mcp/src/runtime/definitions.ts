/** The entries of MCP's lists, as the kit fills them in. */
import type { JsonObject } from '../host.ts';
import type { ResourceAnnotations, ToolAnnotations } from '../traits.ts';

type Named = { name: string; description?: string; _meta?: JsonObject };

export type ToolDefinition = Named & {
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: ToolAnnotations;
};

export type ResourceDefinition = Named & {
  uri?: string;
  uriTemplate?: string;
  mimeType: string;
  annotations?: ResourceAnnotations;
};

export type PromptDefinition = Named & { arguments?: (Named & { required: boolean })[] };

/** An empty description is left out. */
export function named(name: string, description: unknown): Named {
  return typeof description === 'string' && description ? { name, description } : { name };
}
