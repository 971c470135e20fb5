/** Serves the plan of an OpenAPI document. It is copied into stored bundles, so it uses only the kit's public API. */
import type { ApiPlan, PlannedTool } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import {
  IsDestructive,
  IsIdempotent,
  IsOpenWorld,
  IsReadOnly,
  type JsonObject,
  type McpContext,
  McpServer,
  McpTool,
  type Schema,
} from '@berth/mcp';
import { withDigitStringsRead } from './digit-strings.ts';
import { resultOf } from './reply.ts';
import { credentialsOf, requestOf, type Secrets } from './request.ts';
import { send } from './send.ts';
import { validatorFor } from './validation.ts';

function schemaOf(text: string): Schema {
  const describe = () => parseExact(text) as JsonObject;
  const faultsOf = validatorFor(text);
  let root: JsonObject | undefined;
  return {
    '~standard': {
      jsonSchema: { input: describe, output: describe },
      validate(given) {
        const value = withDigitStringsRead(given, (root ??= describe()));
        const issues = faultsOf(value).map(({ keyword, instanceLocation, error }) => ({
          path: decodeURI(instanceLocation).split('/').slice(1),
          message: keyword === 'false' ? 'There is no such property.' : error,
        }));
        return issues.length > 0 ? { issues } : { value };
      },
    },
  };
}

function adviceFor(tool: PlannedTool, secrets: Secrets): string {
  const sets = tool.security.map((set) => set.map(({ secret }) => secret).join(' and ')).filter(Boolean);
  return sets.length > 0 && credentialsOf(tool, secrets).length === 0
    ? `No credentials were sent. A person must set the secret ${sets.join(', or ')}.`
    : '';
}

function toolFor(plan: PlannedTool) {
  class OperationTool extends McpTool {
    override name = () => plan.name;
    override description = () => plan.description;
    schema = () => schemaOf(plan.schema);

    async handle(input: object, { env, signal }: McpContext) {
      const request = requestOf(plan, new Map(Object.entries(input)), env);
      return await resultOf(
        await send(request, signal),
        request.url.replace(/\?.*/s, ''),
        adviceFor(plan, env),
      );
    }
  }
  const reads = ['GET', 'HEAD', 'OPTIONS'].includes(plan.method);
  IsReadOnly(reads)(OperationTool);
  IsDestructive(!reads && plan.method !== 'POST')(OperationTool);
  IsIdempotent(plan.method !== 'POST' && plan.method !== 'PATCH')(OperationTool);
  IsOpenWorld()(OperationTool);
  return OperationTool;
}

export function serverFor({ info, tools }: ApiPlan): new () => McpServer {
  return class ApiServer extends McpServer {
    protected override tools = tools.map(toolFor);
    override metadata = () => info;
  };
}
