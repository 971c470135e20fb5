import type { OpenApiSettings } from '@berth/contracts';
import { type ApiDocument, Inexpressible, listOf, objectOf, shortened, textOf, textsOf } from './document.ts';
import type { Operation } from './operations.ts';

function serverOf(
  { root, isSwagger }: ApiDocument,
  { source, shared }: Operation,
  given: Record<string, string>,
) {
  if (isSwagger) {
    const schemes = textsOf(source.schemes ?? root.schemes);
    const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
    const host = textOf(root.host);
    return (host ? `${scheme}://${host}` : '') + (textOf(root.basePath) ?? '');
  }
  const [server] = [source, shared, root].flatMap(({ servers }) => listOf(servers));
  const { url, variables } = objectOf(server);
  return (textOf(url) ?? '')
    .replace(/^\/\//, 'https://')
    .replace(
      /\{([^{}]*)\}/g,
      (whole, name: string) =>
        textOf(given[name]) ?? textOf(objectOf(objectOf(variables)[name]).default) ?? whole,
    );
}

/** With no slash at its end. `base_url` replaces every server, but a bare origin takes a relative server's path. */
export function baseUrlOf(document: ApiDocument, operation: Operation, settings: OpenApiSettings): string {
  const { base_url: base, server_variables: variables = {} } = settings;
  const server = serverOf(document, operation, variables);
  const isRelative = !/^[^/]*[:{]|^\S[^/]*\.\w/.test(server);
  const given = base === undefined ? undefined : new URL(base);
  if (given?.pathname === '/' && isRelative) given.pathname = server;
  const url = given ?? URL.parse(server);
  if (!url || !/^https?:$/.test(url.protocol) || /[{}]|%7B/.test(url.href))
    throw new Inexpressible(
      `${server ? `its server, "${shortened(server, 200)}", is not a whole HTTP URL` : 'the document names no server'}. Give base_url (--base-url)`,
    );
  return url.origin + url.pathname.replace(/\/$/, '');
}
