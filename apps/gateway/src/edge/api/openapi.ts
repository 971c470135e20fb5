import { type OPERATIONS, PERMISSIONS, Problem } from '@berth/contracts';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';
import { routeQueryOf } from './whole-lists.ts';

const PATH_PARAMETERS: Record<string, string> = {
  tid: "The tenant's id",
  pid: "The project's id",
  slug: "The server's or the function's slug",
};

const json = (schema: object) => ({ content: { 'application/json': { schema } } });

function queryParameters(query: z.ZodObject) {
  const { properties = {}, required = [] } = jsonSchemaOf(query, { io: 'input' });
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    description: typeof schema === 'object' ? schema.description : undefined,
    schema,
  }));
}

function describe(operation: (typeof OPERATIONS)[number]) {
  const { id, summary, heading, permission, body, reply, status } = operation;
  return {
    operationId: id,
    summary,
    description: PERMISSIONS[permission],
    tags: [heading],
    'x-permission': permission,
    security: permission === 'probe' || permission === 'public' ? undefined : [{ bearer: [] }],
    parameters: queryParameters(routeQueryOf(operation)),
    requestBody: body && {
      required: !body.safeParse(undefined).success,
      ...json(jsonSchemaOf(body, { io: 'input' })),
    },
    responses: {
      [status]: { description: 'Done', ...(reply && json(jsonSchemaOf(reply, { io: 'output' }))) },
      default: { description: 'A problem document', ...json({ $ref: '#/components/schemas/Problem' }) },
    },
  };
}

function documentFor(operations: typeof OPERATIONS, publicUrl: string): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Berth')
    .setVersion('1')
    .setDescription('The management API. Hosted servers speak MCP at `/mcp/{tenant}/{project}/{server}`.')
    .addServer(publicUrl)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'berth_…' })
    .build();
  const paths: OpenAPIObject['paths'] = {};
  for (const operation of operations) {
    const parameters = operation.parameters.map((name) => ({
      name,
      in: 'path' as const,
      required: true,
      description: PATH_PARAMETERS[name],
      schema: { type: 'string' },
    }));
    const item = (paths[operation.path.replaceAll(/:(\w+)/g, '{$1}')] ??= { parameters });
    Object.assign(item, { [operation.method.toLowerCase()]: describe(operation) });
  }
  const schemas = { Problem: jsonSchemaOf(Problem, { io: 'output' }) as object };
  return { ...base, paths, components: { ...base.components, schemas } };
}

export function serveOpenApi(app: INestApplication, operations: typeof OPERATIONS, publicUrl: string): void {
  SwaggerModule.setup('docs', app, () => documentFor(operations, publicUrl), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Berth API',
    customCss: '.swagger-ui .topbar { display: none }',
    // Swagger UI would otherwise send the document's address to a validator on the internet.
    swaggerOptions: { validatorUrl: null },
  });
}
