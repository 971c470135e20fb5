/** An SDK server as they are commonly written: for one user, whose notes it keeps in a variable. */
export const notesServer = (topLevel = '') => ({
  'server.ts': `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
${topLevel}
const notes: string[] = [];
const server = new McpServer({ name: 'notes', version: '1' });
const tool = (name: string, run: (input: any) => unknown) =>
  server.registerTool(name, { inputSchema: z.looseObject({}) }, async (input: any) => ({ content: [{ type: 'text', text: String(await run(input)) }] }));
tool('note', ({ text }) => (text && notes.push(text), notes.join()));
tool('slow_note', () => notes.join());
tool('env', ({ name }) => process.env[name]);
tool('copied_env', ({ name }) => (globalThis as any).config[name]);
tool('plain_object', ({ name }) => [String(({} as any)[name]), Object.assign({}, { [name]: 'own' })[name]]);
tool('log_env', async ({ name, url }) => (await fetch(url), console.log(process.env[name]), 'logged'));
tool('fetch', async ({ url, name }) => (await fetch(url, { headers: { authorization: process.env[name]! } })).status);
tool('exit', () => process.exit(1));
await server.connect(new StdioServerTransport());`,
});
