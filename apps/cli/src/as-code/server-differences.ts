import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { PREBUNDLED, runtimeOfCode, ServerSettings } from '@berth/contracts';
import { differences } from './differences.ts';
import type { LiveServer } from './live-project.ts';
import type { ServerRelease } from './server-release.ts';
import { statedSettings } from './stated.ts';

type Request = ServerRelease['request'];

/** What the platform would store of a request, were nothing kept from the version before. */
export function settingsOf({ openapi, ...request }: Request): ServerSettings {
  const { document: _document, ...api } = { ...openapi };
  const given = Object.entries({ ...request, openapi: openapi && api }).filter(
    ([key, value]) => key in ServerSettings.shape && value !== null,
  );
  const rate_limit = { per_caller_per_minute: request.rate_limit?.per_caller_per_minute ?? undefined };
  return ServerSettings.parse({ ...Object.fromEntries(given), rate_limit });
}

function codeDifferences({ upload, source }: LiveServer, { request, absent = {} }: ServerRelease): string[] {
  const { files, entry, binary_files = {} } = request;
  if (!upload || !files) return (upload ?? files) ? ['files'] : [];
  const isBundle = entry === PREBUNDLED;
  // Its own files stand for a bundle that held nothing else.
  const live = isBundle || upload.needs_bundle ? upload : source;
  const digests = {
    ...Object.fromEntries(Object.keys(absent).map((path) => [path, upload.binary_files[path] ?? null])),
    ...Object.fromEntries(
      Object.entries(binary_files).map(([path, bytes]) => [
        path,
        hash('sha256', Buffer.from(bytes, 'base64')),
      ]),
    ),
  };
  const stated = (all: Record<string, string>) => (isBundle || live === upload ? all : withoutMarks(all));
  const changed = differences({ files: stated(live.files) }, { files: stated(files) });
  return [
    ...(isBundle && changed.length > 0 ? ['code'] : changed),
    ...(entry === undefined || isBundle || entry.replace(/^\.\//, '') === live.entry?.replace(/^\.\//, '')
      ? []
      : ['entry']),
    ...differences({ binary_files: upload.binary_files }, { binary_files: digests }),
  ];
}

/** The platform gives a version's source back with plain paths, and without byte order marks. */
const withoutMarks = (files: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      posix.normalize(path.replaceAll('\\', '/')),
      text.replace(/^\uFEFF/, ''),
    ]),
  );

/** What a deploy of the release would change. */
export function serverDifferences(
  live: LiveServer,
  release: ServerRelease,
  isOAuth: (connection: string) => boolean,
): string[] {
  const { request } = release;
  const [before, after] = [live.settings, settingsOf(request)].map((settings) =>
    statedSettings(live.slug, settings, isOAuth),
  );
  const isInstalled =
    after?.package?.version !== undefined && after.package.version === live.package?.version;
  const text = (document: unknown) =>
    typeof document === 'string' ? document.replace(/^\uFEFF/, '') : undefined;
  return [
    ...differences(
      {
        ...before,
        package: before?.package && {
          ...before.package,
          ...(isInstalled && { version: live.package?.version }),
        },
        runtime: live.upload && live.runtime,
        vars: live.source.vars,
        document: before?.openapi && Object.values(live.source.files)[0],
      },
      {
        ...after,
        runtime: request.files && runtimeOfCode(request),
        vars: request.vars ?? {},
        document: text(request.openapi?.document),
      },
    ),
    ...codeDifferences(live, release),
  ];
}
