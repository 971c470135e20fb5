import { type JsonObject, Label, type OPERATIONS, Slug } from '@berth/contracts';
import { z } from 'zod';
import type { Handlers } from '../../core/handlers.ts';
import type { ProjectCall, Tool } from './tool.ts';

/** Keeps the checks of the whole object, and its custom error for unknown fields. */
function withParameters(fields: z.ZodType | undefined, parameters: z.ZodRawShape): z.ZodType {
  if (fields instanceof z.ZodDefault || fields instanceof z.ZodPrefault)
    return withParameters(fields.unwrap() as z.ZodType, parameters);
  if (fields && !(fields instanceof z.ZodObject)) return fields;
  return (fields ?? z.strictObject({})).safeExtend(parameters);
}

/** The tools that operations declare. Each runs its operation's handler, under its operation's permission. */
export const operationTools = (handlers: Handlers, operations: typeof OPERATIONS): Tool[] =>
  operations.flatMap(({ tool, route, method, permission, parameters, body, query }) => {
    if (!tool) return [];
    if (!parameters.includes('pid') && (permission !== 'token' || parameters.length > 0))
      throw new Error(`${route} cannot have a tool. Agents work within a project, so its route needs :pid.`);
    const names = parameters
      .filter((name) => name !== 'pid')
      .map((name) => [name, tool.names?.[name] ?? name] as const);
    const schemas = Object.fromEntries(names.map(([name, shown]) => [shown, name === 'slug' ? Slug : Label]));
    return {
      ...tool,
      permission,
      inProject: parameters.includes('pid'),
      input: withParameters(body ?? query?.strict(), schemas),
      async run(input: JsonObject, { by, project, progress }: Partial<ProjectCall>) {
        const path = Object.fromEntries(names.map(([name, shown]) => [name, input[shown]]));
        const fields = Object.fromEntries(Object.entries(input).filter(([name]) => !(name in schemas)));
        const request = { ...path, by, origin: by?.origin, project, progress, body: fields, query: fields };
        const result = (await handlers.of(route)(request)) as object | undefined;
        return method === 'DELETE'
          ? { ...path, deleted: true, ...result }
          : (result ?? { ...path, done: true });
      },
    };
  });
