import type { OpenApiSettings } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import type { Operation } from './operations.ts';
import { Unsupported, type Warn } from './problems.ts';
import { listOf, objectOf, shortened, textOf, textsOf } from './values.ts';

const isRelative = (server: string) => !/^[^/]*[:{]|^\S[^/]*\.\w/.test(server);
const isHttpUrl = (url: URL | null): url is URL =>
  url !== null && /^https?:$/.test(url.protocol) && !/[{}]|%7B/.test(url.href);

function swaggerServer({ root }: ApiDocument, { source }: Operation): string {
  const schemes = textsOf(source.schemes ?? root.schemes);
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
  const host = textOf(root.host)?.replace(/\/$/, '');
  const origin = !host || host.includes('://') ? (host ?? '') : `${scheme}://${host}`;
  return origin + (textOf(root.basePath)?.replace(/^(?!\/)/, '/') ?? '');
}

function filled(server: unknown, given: Map<string, string>, warn: Warn): string {
  const { url, variables } = objectOf(server);
  return (textOf(url) ?? '').replace(/^\/\//, 'https://').replace(/\{([^{}]*)\}/g, (whole, name: string) => {
    const variable = objectOf(objectOf(variables)[name]);
    const [own, allowed] = [given.get(name), textsOf(variable.enum)];
    if (own !== undefined && allowed.length > 0 && !allowed.includes(own))
      warn(`server_variables.${name} is not one of the document's values, which are ${allowed.join(', ')}`);
    return own ?? textOf(variable.default) ?? allowed[0] ?? whole;
  });
}

/** `own` are the servers of the nearest level that has any. `usual` are the document's top-level servers. */
function serversOf(document: ApiDocument, operation: Operation, settings: OpenApiSettings, warn: Warn) {
  if (document.isSwagger) return { own: [swaggerServer(document, operation)], usual: [] };
  const given = new Map(Object.entries(settings.server_variables ?? {}));
  const levels = [operation.source, operation.shared, document.root].map(({ servers }) => listOf(servers));
  return {
    own: (levels.find(({ length }) => length > 0) ?? []).map((server) => filled(server, given, warn)),
    usual: listOf(document.root.servers).map((server) => filled(server, given, () => {})),
  };
}

/** `base_url` replaces every server, but a bare origin takes a relative server's path. */
export function serverOf(
  document: ApiDocument,
  operation: Operation,
  settings: OpenApiSettings,
  warn: Warn,
): URL {
  const { own, usual } = serversOf(document, operation, settings, warn);
  const [first = ''] = own;
  if (settings.base_url !== undefined) {
    const url = new URL(settings.base_url);
    if (url.pathname === '/' && isRelative(first)) url.pathname = first;
    else if (usual.length > 0 && !usual.includes(first))
      warn(`base_url also replaces the operation's own server, ${shortened(first, 200)}`);
    if (isHttpUrl(url)) return url;
  } else {
    const base = usual.map((server) => URL.parse(server)).find(isHttpUrl);
    const urls = own.map((server) =>
      URL.parse(server, isRelative(server) && !usual.includes(server) ? base?.href : undefined),
    );
    const url = urls.find(isHttpUrl);
    if (url) return url;
  }
  throw new Unsupported(
    `${first ? `its server, "${shortened(first, 200)}", is not a whole HTTP URL` : 'the document names no server'}. Give base_url (--base-url)`,
  );
}

/** The names in `server_variables` that no server has. */
export function unknownVariables({ root }: ApiDocument, operations: Operation[], settings: OpenApiSettings) {
  const urls = [root, ...operations.flatMap(({ source, shared }) => [source, shared])].flatMap(
    ({ servers }) => listOf(servers).map((server) => textOf(objectOf(server).url)),
  );
  return Object.keys(settings.server_variables ?? {}).filter(
    (name) => !urls.some((url) => url?.includes(`{${name}}`)),
  );
}
