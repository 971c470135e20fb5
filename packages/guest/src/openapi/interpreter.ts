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
import { AccessTokens } from './access-tokens.ts';
import { callOperation } from './call.ts';
import { asMeant } from './meant-arguments.ts';
import { validatorFor } from './validation.ts';

const READS = ['GET', 'HEAD', 'OPTIONS', 'QUERY', 'SEARCH', 'PROPFIND', 'REPORT'];

function schemaOf(text: string): Schema {
  const describe = () => parseExact(text) as JsonObject;
  const faultsOf = validatorFor(text);
  let root: JsonObject | undefined;
  return {
    '~standard': {
      jsonSchema: { input: describe, output: describe },
      validate(given) {
        const value = asMeant(given, (root ??= describe()));
        const issues = faultsOf(value).map(({ keyword, instanceLocation, error }) => ({
          path: decodeURI(instanceLocation).split('/').slice(1),
          message: keyword === 'false' ? 'There is no such property.' : error,
        }));
        return issues.length > 0 ? { issues } : { value };
      },
    },
  };
}

function toolFor(plan: PlannedTool, accessTokens: AccessTokens) {
  class OperationTool extends McpTool {
    override name = () => plan.name;
    override description = () => plan.description;
    schema = () => schemaOf(plan.schema);

    handle = (input: object, context: McpContext) => callOperation(plan, input, context, accessTokens);
  }
  const reads = READS.includes(plan.method);
  IsReadOnly(reads)(OperationTool);
  IsDestructive(!reads && plan.method !== 'POST')(OperationTool);
  IsIdempotent(reads || plan.method === 'PUT' || plan.method === 'DELETE')(OperationTool);
  IsOpenWorld()(OperationTool);
  return OperationTool;
}

export function serverFor({ info, tools }: ApiPlan): new () => McpServer {
  const accessTokens = new AccessTokens();
  return class ApiServer extends McpServer {
    protected override tools = tools.map((tool) => toolFor(tool, accessTokens));
    override metadata = () => info;
  };
}
