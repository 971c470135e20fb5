export type Files = Record<string, string>;

export interface Starter {
  id: string;
  title: string;
  slug: string;
  files: Files;
}

const GREETER = `import { Description, type Input, IsReadOnly, McpResponse, McpServer, McpTool, Name } from '@berth/mcp';
import { z } from 'zod';

@Description('Greet someone by name')
@IsReadOnly()
class GreetTool extends McpTool {
  schema() {
    return z.object({ name: z.string().describe('Whom to greet') });
  }

  handle({ name }: Input<GreetTool>) {
    console.log(\`Greeting \${name}\`);
    return McpResponse.text(\`Hello, \${name}!\`);
  }
}

@Name('Greeter')
export default class GreeterServer extends McpServer {
  protected override tools = [GreetTool];
}
`;

const LAUNCHER = `import { Description, type Input, type McpContext, McpResponse, McpServer, McpTool, Name } from '@berth/mcp';
import { z } from 'zod';

@Description('Ask for a go-ahead, and count down')
class LaunchTool extends McpTool {
  schema() {
    return z.object({ seconds: z.int().min(1).max(60).default(3) });
  }

  // A generator runs as a task, and what it yields is its progress.
  async *handle({ seconds }: Input<LaunchTool>, context: McpContext) {
    const answer = await context.elicit('Ready to launch?', z.object({ destination: z.enum(['Moon', 'Mars']) }));
    if (answer.action !== 'accept') return McpResponse.text('The launch is off.');

    for (let second = 1; second <= seconds; second++) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      yield { progress: second, total: seconds, message: \`T minus \${seconds - second}\` };
    }
    return McpResponse.text(\`Off to \${answer.content.destination}!\`);
  }
}

@Name('Launcher')
export default class LauncherServer extends McpServer {
  protected override tools = [LaunchTool];
}
`;

const CALCULATOR = `import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const server = new McpServer({ name: 'Calculator', version: '1.0.0' });

server.registerTool(
  'sum',
  {
    description: 'Add up some numbers',
    inputSchema: z.object({ numbers: z.array(z.number()) }),
    annotations: { readOnlyHint: true },
  },
  ({ numbers }) => ({ content: [{ type: 'text', text: String(numbers.reduce((a, b) => a + b, 0)) }] }),
);

export default server;
`;

const HELLO = `export default {
  async fetch(request: Request) {
    const name = new URL(request.url).searchParams.get('name') ?? 'world';
    console.log(\`Greeting \${name}\`);
    return Response.json({ hello: name });
  },
};
`;

const COUNTER = `import type { FunctionContext } from '@berth/mcp';

export default {
  async fetch(request: Request, env: unknown, { sql }: FunctionContext) {
    const { pathname } = new URL(request.url);
    await sql\`CREATE TABLE IF NOT EXISTS hits (path text PRIMARY KEY, count int NOT NULL)\`;
    const { rows } = await sql\`
      INSERT INTO hits VALUES (\${pathname}, 1)
      ON CONFLICT (path) DO UPDATE SET count = hits.count + 1 RETURNING path, count\`;
    return Response.json(rows[0]);
  },
};
`;

const SETTINGS = `{
  // "none" makes the server public.
  "auth": "token",
  // Plain settings, read as env.NAME. Keys go under Secrets.
  "vars": {}
}
`;

const composed = (mode: 'list' | 'code') => `{
  "compose": {
    // Slugs of this project's servers, or { "slug": "weather", "tools": ["forecast"], "prefix": "" }
    "servers": ["weather"],
    // "search" lists only a search tool and a call tool; "code", a search tool and one that runs a script
    "mode": "${mode}"
  }
}
`;

const REMOTE = `{
  "remote": {
    // Its MCP endpoint
    "url": "https://mcp.example.com/mcp",
    // Each header names one of the project's secrets. Leave this out if it needs no key.
    "headers": { "authorization": { "secret": "REMOTE_KEY", "scheme": "Bearer" } }
  }
}
`;

const PETS = `openapi: 3.1.0
info: { title: Pets, version: 1.0.0 }
servers:
  - url: https://api.example.com/v1
paths:
  /pets/{id}:
    get:
      operationId: get_pet
      summary: Look up a pet
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer } }
`;

const OPENAPI = `{
  "openapi": {
    // "base_url": "https://api.example.com/v1",
    // "tags": ["pets"],
    // The names of secrets, by security scheme
    // "credentials": { "bearer": "PETS_TOKEN" },
    "document": "openapi.yaml"
  }
}
`;

const server = (source: string) => ({ 'server.ts': source, 'berth.json': SETTINGS });

export const SERVER_STARTERS: [Starter, ...Starter[]] = [
  { id: 'tool', title: 'A tool', slug: 'greeter', files: server(GREETER) },
  { id: 'task', title: 'A task that asks', slug: 'launcher', files: server(LAUNCHER) },
  { id: 'sdk', title: 'The official SDK', slug: 'calculator', files: server(CALCULATOR) },
  { id: 'remote', title: 'Remote', slug: 'remote', files: { 'berth.json': REMOTE } },
  { id: 'openapi', title: 'OpenAPI', slug: 'pets', files: { 'openapi.yaml': PETS, 'berth.json': OPENAPI } },
  { id: 'composed', title: 'Composed', slug: 'everything', files: { 'berth.json': composed('list') } },
  { id: 'code-mode', title: 'Code mode', slug: 'scripts', files: { 'berth.json': composed('code') } },
];

export const FUNCTION_STARTERS: [Starter, ...Starter[]] = [
  { id: 'json', title: 'A JSON reply', slug: 'hello', files: { 'function.ts': HELLO } },
  { id: 'sql', title: 'A counter in SQL', slug: 'counter', files: { 'function.ts': COUNTER } },
];
