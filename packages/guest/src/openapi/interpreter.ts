/** Serves the plan of an OpenAPI document. It is copied into stored bundles, so it uses only the kit's public API. */
import type { ApiPlan, PlannedTool } from '@berth/contracts';
import { holdsExactNumbers, parseExact, withPlainNumbers } from '@berth/contracts/exact-json';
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
import { Validator } from '@cfworker/json-schema';
import { causesIn } from '../schema-errors.ts';
import { withDigitStringsRead } from './digit-strings.ts';
import { resultOf } from './reply.ts';
import { credentialsOf, requestOf, type Secrets } from './request.ts';
import { send } from './send.ts';

/** `format` only describes: APIs take more than their formats say, such as a date for a date-time. */
const withoutFormats = (key: string, value: unknown) =>
  key === 'format' && typeof value === 'string' ? undefined : value;

/** The validator sees rounded numbers, so with those these are left to the API. */
const NEED_EVERY_DIGIT = new Set(['uniqueItems', 'multipleOf', 'exclusiveMinimum', 'exclusiveMaximum']);

function schemaOf(text: string): Schema {
  const describe = () => parseExact(text) as JsonObject;
  let validator: Validator | undefined;
  let root: JsonObject | undefined;
  return {
    '~standard': {
      jsonSchema: { input: describe, output: describe },
      validate(given) {
        validator ??= new Validator(JSON.parse(text, withoutFormats) as JsonObject, '2020-12', false);
        const value = withDigitStringsRead(given, (root ??= describe()));
        const isExact = holdsExactNumbers(value);
        const { valid, errors } = validator.validate(isExact ? withPlainNumbers(value) : value);
        const causes = causesIn(errors).filter(({ keyword }) => !(isExact && NEED_EVERY_DIGIT.has(keyword)));
        if (valid || (isExact && causes.length === 0)) return { value };
        const issues = causes.map(({ keyword, instanceLocation, error }) => ({
          path: decodeURI(instanceLocation).split('/').slice(1),
          message: keyword === 'false' ? 'There is no such property.' : error,
        }));
        return { issues };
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
