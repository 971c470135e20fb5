import {
  type Brand,
  connectAs,
  type OutsideService,
  outsideService,
  setConnection,
} from './outside-service.ts';
import { newMember } from './people.ts';
import type { Site } from './platform.ts';
import { serverWith } from './sources.ts';
import { newTenant } from './tenant.ts';

const ASK = `const reply = await fetch(process.env.API + (input.path ?? '/whoami') + '?from=' + (input.from ?? ''), { method: 'POST', body: input.body, headers: { authorization: 'Bearer ' + process.env.TOKEN } });
  if (!reply.ok) throw new Error('The API said ' + reply.status); const body = await reply.text(); console.log(body); return text(body);`;

export const USES_TOKEN = serverWith({
  whoami: ASK,
  slow: `yield { progress: 1, message: input.note }; if (input.note) await ctx.step(input.note, async () => 1); ${ASK}`,
  env: 'return text(JSON.stringify(process.env));',
});

/** A tenant whose server `app` uses the connection `tracker`, and a member who has connected as ada. */
export async function connectedTenant(
  brand?: Brand,
  site?: Site,
  prepare?: (service: OutsideService) => Promise<void>,
) {
  const [service, tenant] = await Promise.all([outsideService(brand), newTenant(site)]);
  await prepare?.(service);
  const id = await setConnection(tenant, 'tracker', service.oauth);
  const server = await tenant.deploy(USES_TOKEN, {
    vars: { API: service.url },
    env: { TOKEN: { connection: 'tracker' } },
  });
  async function join(user?: string) {
    const person = await newMember(tenant, 'developer');
    if (user) await connectAs(person, id, user);
    const token = await person.cliToken();
    return { person, token, at: server.as(token) };
  }
  return {
    service,
    tenant,
    id,
    server,
    join,
    ada: await join('ada'),
    [Symbol.asyncDispose]: service[Symbol.asyncDispose],
  };
}

export const userIn = (text: string) => (text.startsWith('{') ? JSON.parse(text).user : text);
