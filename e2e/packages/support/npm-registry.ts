import { createHash } from 'node:crypto';
import { mockServer } from '../../support/mock-server.ts';
import { archiveOf } from './archives.ts';

export const NPM_TOKEN = 'operator-npm-token';

/** A private npm registry, at an address that tenants' code may not reach. */
export async function npmRegistry() {
  const packuments = new Map<
    string,
    { name: string; 'dist-tags': object; versions: Record<string, object> }
  >();
  const tarballs = new Map<string, Buffer>();
  const server = await mockServer(({ url = '', headers }, response) => {
    const found = tarballs.get(url) ?? JSON.stringify(packuments.get(decodeURIComponent(url.slice(1))));
    if (headers.authorization !== `Bearer ${NPM_TOKEN}`) response.writeHead(401).end('{}');
    else response.writeHead(found ? 200 : 404, { 'content-type': 'application/json' }).end(found ?? '{}');
  }, '127.0.0.3');

  /** Returns its integrity value. */
  function publish(
    manifest: { name: string; version: string; [more: string]: unknown },
    files: Record<string, string>,
  ): string {
    const { name, version } = manifest;
    const all = { ...files, 'package.json': JSON.stringify(manifest) };
    const tarball = archiveOf(Object.entries(all).map(([path, text]) => [`package/${path}`, text]));
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    const path = `/tarballs/${tarballs.size}.tgz`;
    tarballs.set(path, tarball);
    const versions = {
      ...packuments.get(name)?.versions,
      [version]: { ...manifest, dist: { tarball: server.url + path, integrity } },
    };
    packuments.set(name, { name, 'dist-tags': { latest: version }, versions });
    return integrity;
  }
  return Object.assign(server, { publish });
}
