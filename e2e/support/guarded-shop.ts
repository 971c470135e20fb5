/** A server whose tools have schemas and annotations, for the editors of policies. */
export const guardedShop = (moreTools = 0) => ({
  'server.ts': `
    import { IsDestructive, IsOpenWorld, IsReadOnly, McpResponse, McpServer, McpTool } from '@berth/mcp';
    import { z } from 'zod';
    const tool = (name: string, description: string, shape = {}) => class extends McpTool {
      name() { return name; }
      description() { return description; }
      schema() { return z.object(shape); }
      async handle(input: unknown) { return McpResponse.text(JSON.stringify(input)); }
    };
    export default class Shop extends McpServer {
      protected tools = [
        @IsReadOnly() class extends tool('query', 'Finds orders.', { database: z.enum(['orders', 'staff']), text: z.string().optional() }) {},
        @IsDestructive() @IsOpenWorld() class extends tool('refund', 'Pays a customer back.', { amount: z.number().optional(), note: z.string().optional() }) {},
        @IsDestructive() class extends tool('drop', 'Deletes a table.') {},
        ...Array.from({ length: ${moreTools} }, (_, index) => tool('report_' + index, 'Makes a report.')),
      ];
    }`,
});
