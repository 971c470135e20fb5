import { FORBIDDEN, mockServer } from '../../support/mock-server.ts';
import { archiveOf, type Entry, sha256 } from './archives.ts';

export const LOGIN = 'puller:registry-password';
const TOKEN = 'short-lived-token';
const ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;

/** A registry with token authentication, which keeps its blobs on another host, as the large ones do. */
export async function imageRegistry() {
  const blobs = new Map<string, Buffer>();
  const storage = await mockServer(({ url = '' }, response) => response.end(blobs.get(url.slice(1))));
  const server = await mockServer(({ url = '', headers }, response) => {
    const [, repository = '', kind, name = ''] = /^\/v2\/(.+)\/(manifests|blobs)\/(.+)$/.exec(url) ?? [];
    const manifest = blobs.get(name) ?? blobs.get(`${repository}:${name}`);
    if (url.startsWith('/token')) {
      const mayPull = !url.includes('private') || headers.authorization === `Basic ${btoa(LOGIN)}`;
      response.writeHead(mayPull ? 200 : 401).end(JSON.stringify(mayPull ? { token: TOKEN } : {}));
    } else if (headers.authorization !== `Bearer ${TOKEN}`)
      response
        .writeHead(401, { 'www-authenticate': `Bearer realm="${server.url}/token",service="test"` })
        .end();
    else if (kind === 'blobs')
      response
        .writeHead(307, {
          location: `${repository === 'lure' ? storage.url.replace(/\/\/.*:/, `//${FORBIDDEN}:`) : storage.url}/${name}`,
        })
        .end();
    else
      response.writeHead(manifest ? 200 : 404).end(manifest ?? '{"errors":[{"message":"manifest unknown"}]}');
  });

  function store(content: Buffer | object) {
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    const digest = `sha256:${sha256(bytes)}`;
    blobs.set(digest, bytes);
    return { digest, size: bytes.length };
  }

  /** `name` is `repository:tag`. Returns the image's reference, and the digests of its index and its layers. */
  function push(name: string, config: object, layers: [string, Entry][][], architecture = ARCHITECTURE) {
    const platform = { os: 'linux', architecture };
    const parts = layers.map((layer) => store(archiveOf(layer)));
    const manifest = store({ schemaVersion: 2, config: store({ ...platform, config }), layers: parts });
    const other = { ...store({}), platform: { os: 'unknown', architecture: 'unknown' } };
    const { digest } = store({ schemaVersion: 2, manifests: [other, { ...manifest, platform }] });
    blobs.set(name, blobs.get(digest)!);
    return {
      reference: `${server.url.replace('http://', '')}/${name}`,
      digest,
      layers: parts.map((part) => part.digest),
    };
  }

  return {
    push,
    blobs,
    storage,
    async [Symbol.asyncDispose]() {
      await Promise.all([server, storage].map((each) => each[Symbol.asyncDispose]()));
    },
  };
}
