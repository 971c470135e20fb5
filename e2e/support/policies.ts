import type { Approval } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import type { Endpoint } from './endpoint.ts';
import { setPolicy } from './groups.ts';
import type { Answer } from './http.ts';
import type { Files } from './sources.ts';
import type { Tenant } from './tenant.ts';

/** Each tool answers with its name and arguments, and `runs` lists all that have run for this caller. */
export const bank = (edition = 1): Files => ({
  'server.ts': `
    import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
    import { z } from 'zod';
    const server = new McpServer({ name: 'bank', version: '1' });
    const runs = [];
    const add = (name, inputSchema, annotations) =>
      server.registerTool(name, { description: 'Does ' + name, inputSchema, annotations, outputSchema: { ran: z.string() } }, (args) => {
        runs.push(name);
        return { content: [{ type: 'text', text: JSON.stringify({ ran: name, edition: ${edition}, args }) }], structuredContent: { ran: name } };
      });
    add('query', { ${edition === 1 ? 'database' : 'db'}: z.string(), sql: z.string() }, { readOnlyHint: true, openWorldHint: false });
    add('refund', { amount: z.coerce.number(), note: z.string().optional() }, { destructiveHint: false });
    add('browse', {}, { readOnlyHint: true });
    add('mail', {}, { destructiveHint: false });
    add('${edition === 1 ? 'drop' : 'wipe'}', {}, {});
    server.registerTool('runs', { annotations: { readOnlyHint: true } }, () => ({ content: [{ type: 'text', text: runs.splice(0).join() }] }));
    await server.connect(new StdioServerTransport());`,
});

export async function savePolicy(tenant: Tenant, policy: object, slug?: string): Promise<void> {
  const { status, body } = await setPolicy(tenant, policy, slug);
  if (status !== 200) throw new Error(`The policy gave ${status}: ${JSON.stringify(body)}`);
}

export const toolsAt = async (server: Endpoint): Promise<any[]> =>
  (await server.send('tools/list')).body.result.tools;

export const codeOf = ({ body }: Pick<Answer, 'body'>): string | undefined =>
  body.result?._meta?.['berth/error'];

/** Makes a call that must wait for a person, and resolves to the id of its approval. */
export async function ask(server: Endpoint, tool: string, input: object = {}): Promise<string> {
  const { body } = await server.call(tool, input);
  const id = body.result?._meta?.['berth/task-id'];
  if (!id) throw new Error(`${tool} did not wait: ${JSON.stringify(body)}`);
  return id;
}

export const waitFor = (server: Endpoint, id: string) => server.call('wait_for_task', { task_id: id });

export const decide = (
  tenant: Tenant,
  id: string,
  how: 'approve' | 'deny',
  token = tenant.site.adminToken,
  body = {},
) => tenant.api('POST', `/approvals/${id}/${how}`, body, token);

export const newestPending = (tenant: Tenant): Promise<Approval> =>
  eventually(async () => {
    const [approval] = (await tenant.api('GET', '/approvals?status=pending')).body.data;
    expect(approval).toBeDefined();
    return approval;
  });
