import { request } from './http.ts';
import { mockServer } from './mock-server.ts';
import type { Files } from './sources.ts';
import type { Tenant } from './tenant.ts';

/** `more` is added to the class of the tool `refund`. */
export const shop = (more = '', entry = 'export default Shop;'): Files => ({
  'server.ts': `import { Description, Instructions, Mcp, McpResponse, McpServer, McpTool, Scopes } from '@berth/mcp'; import { z } from 'zod';
    const tool = (name: string) => class extends McpTool { name() { return name; } schema() { return z.object({}); } handle() { return McpResponse.text(name); } };
    @Description('Looks up <b>parcels</b>.') class Query extends tool('query') {}
    @Scopes('orders') class Cancel extends tool('cancel') {}
    class Refund extends tool('refund') { ${more} }
    @Instructions('# Shop\\n\\nOrders and\\ntheir parcels.\\n\\nCall query first.')
    class Shop extends McpServer { tools = [Query, Cancel, Refund, tool('drop')]; }
    ${entry}`,
});

export const catalogueOf = async ({ site, slug }: Tenant, token: string): Promise<any[]> =>
  (await request('GET', `${site.url}/v1/me/catalogue/${slug}`, token)).body.servers;

/** A registry with one server that needs a key, one that is deleted, and one entry that is no server. */
export async function upstreamRegistry(remoteUrl: string) {
  const tracker = {
    name: 'com.example/tracker',
    description: 'Issues and <i>sprints</i>',
    version: '2.1.0',
    remotes: [
      {
        type: 'streamable-http',
        url: `${remoteUrl}?region={region}`,
        variables: { region: { choices: ['eu', 'us'], isRequired: true } },
        headers: [{ name: 'Authorization', value: 'Bearer {api_key}', isSecret: true, isRequired: true }],
      },
    ],
  };
  const deleted = {
    server: { ...tracker, name: 'com.example/gone' },
    _meta: { 'io.modelcontextprotocol.registry/official': { status: 'deleted' } },
  };
  return await mockServer(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://registry');
    const send = (body: object) => response.end(JSON.stringify(body));
    if (pathname === '/v0.1/servers/com.example%2Ftracker/versions/latest') return send({ server: tracker });
    if (pathname !== '/v0.1/servers') return response.writeHead(404).end();
    if (searchParams.get('search') === 'page') return response.end('<html>');
    if (searchParams.get('search') === 'moved')
      return response.writeHead(302, { location: '/v0.1/servers' }).end();
    if (searchParams.has('cursor')) return send({ servers: [], metadata: {} });
    return send({
      servers: [7, deleted, { server: tracker }],
      metadata: { nextCursor: 'com.example/tracker:2.1.0' },
    });
  });
}
