import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';

const PATH_PARAMETERS: Record<string, string> = {
  tid: "The tenant's id",
  pid: "The project's id",
  slug: "The server's or the function's slug",
};

function describe(app: INestApplication, publicUrl: string): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Berth')
    .setVersion('1')
    .setDescription('The management API. Hosted servers speak MCP at `/mcp/{tenant}/{project}/{server}`.')
    .addServer(publicUrl)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'berth_…' })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (controller, method) =>
      `${controller.replace('Controller', '').toLowerCase()}_${method}`,
  });
  // The permission check reads the owner's id, so no handler declares it.
  for (const [path, item] of Object.entries(document.paths)) {
    item.parameters = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name = '']) => ({
      name,
      in: 'path',
      required: true,
      description: PATH_PARAMETERS[name],
      schema: { type: 'string' },
    }));
  }
  return document;
}

export function serveOpenApi(app: INestApplication, publicUrl: string): void {
  SwaggerModule.setup('docs', app, () => describe(app, publicUrl), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Berth API',
    customCss: '.swagger-ui .topbar { display: none }',
    // Swagger UI would otherwise send the document's address to a validator on the internet.
    swaggerOptions: { validatorUrl: null },
  });
}
