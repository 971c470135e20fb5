import { request as send } from 'node:http';
import { ALLOWED, FORBIDDEN, mockServer } from './mock-server.ts';
import { type Site, TestPlatform, type Variables } from './platform.ts';

export interface SiteAtPath extends Site, AsyncDisposable {
  platform: TestPlatform;
  /** What the proxy does from now on. `wellKnown` passes on the host's own `/.well-known/` too. */
  proxy: { strips: boolean; wellKnown: boolean };
}

/** A platform behind a proxy that gives it one path of a host, and answers 404 for all others. */
export async function siteAtPath(path: string, settings: Variables = {}): Promise<SiteAtPath> {
  const proxy = { strips: false, wellKnown: false };
  const front = await mockServer((request, response) => {
    const { url = '', method, headers } = request;
    const isBelow = url === path || url.startsWith(`${path}/`);
    if (!isBelow && !(proxy.wellKnown && url.startsWith('/.well-known/')))
      return void response.writeHead(404).end();
    const target = isBelow && proxy.strips ? url.slice(path.length) || '/' : url;
    const onward = send(platform.url + target, { method, headers }, (answer) => {
      response.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.on('error', () => response.destroy()).pipe(response);
    });
    response.once('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  }, FORBIDDEN);
  const url = front.url + path;
  const platform = await TestPlatform.create({
    BERTH_PUBLIC_URL: `${url}/`,
    BERTH_EGRESS_ALLOW: ALLOWED,
    ...settings,
  });
  await platform.start();
  return {
    url,
    adminToken: platform.adminToken,
    platform,
    proxy,
    async [Symbol.asyncDispose]() {
      await front[Symbol.asyncDispose]();
      await platform.remove();
    },
  };
}
