import { BerthError, notFound, Slug, Timestamp, unauthenticated } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Authenticator, bearerOf, invalidToken } from '../../accounts/access/authenticator.ts';
import { TELEMETRY } from '../../core/dependencies.ts';
import { parsed, sendProblem } from '../../core/problems.ts';
import { Catalogues, type Summary } from './catalogues.service.ts';
import { registryEntry } from './server-json.ts';

const SERVERS = '/registry/:tenant/v0.1/servers';
const MOST_IN_A_PAGE = 100;

/** No cookie is read here, so any page may ask. */
const HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET, OPTIONS',
  'access-control-allow-headers': 'authorization, content-type, *',
  'access-control-max-age': '86400',
  'cache-control': 'no-store',
};

/** Clients send parameters of later revisions, and empty ones. */
const ListQuery = z.preprocess(
  (query) => Object.fromEntries(Object.entries(query as object).filter(([, value]) => value !== '')),
  z.object({
    limit: z.coerce.number().int().min(1).default(30),
    cursor: z.string().default(''),
    search: z.string().trim().toLowerCase().default(''),
    updated_since: Timestamp.optional(),
    version: z.string().default('latest'),
  }),
);

type Request = FastifyRequest<{ Params: { tenant: string; name?: string; version?: string } }>;
type Entry = ReturnType<typeof registryEntry>;

const isVersion = ({ server }: Entry, version: string | undefined) =>
  version === 'latest' || version === server.version;

function pageOf(summaries: Summary[], query: unknown) {
  const { limit, cursor, search, updated_since, version } = parsed(ListQuery, query);
  const since = updated_since ? Date.parse(updated_since) : 0;
  const found = summaries
    .filter(({ listed, updated_at }) => listed && Date.parse(updated_at) >= since)
    .map(registryEntry)
    .filter((entry) => isVersion(entry, version) && entry.server.name > cursor)
    .filter(({ server: { name, title, description } }) =>
      [name, title, description].some((text) => text.toLowerCase().includes(search)),
    )
    .sort((a, b) => (a.server.name < b.server.name ? -1 : 1));
  const servers = found.slice(0, Math.min(limit, MOST_IN_A_PAGE));
  const nextCursor = found.length > servers.length ? servers.at(-1)?.server.name : undefined;
  return { servers, metadata: { count: servers.length, nextCursor } };
}

function named(summaries: Summary[], { name, version = 'latest' }: Request['params']): Entry {
  const entry = summaries.map(registryEntry).find(({ server }) => server.name === name);
  if (!entry) throw notFound('This registry has no such server. Encode the slash in its name as %2F.');
  if (!isVersion(entry, version)) throw notFound(`Only the live version is served: ${entry.server.version}.`);
  return entry;
}

@Injectable()
export class RegistryEndpoint {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly authenticator: Authenticator,
    private readonly catalogues: Catalogues,
  ) {}

  mountOn(fastify: FastifyInstance): void {
    const serve = (url: string, answer: (summaries: Summary[], request: Request) => object) =>
      fastify.route<{ Params: Request['params'] }>({
        method: ['GET', 'OPTIONS'],
        url,
        config: { permission: 'self' },
        errorHandler: (error, _request, reply) => sendProblem(reply, error, this.telemetry.log),
        onRequest: async (request, reply) => {
          void reply.headers(HEADERS);
          if (request.method === 'OPTIONS') return await reply.status(204).send();
        },
        handler: async (request) => answer(await this.#summariesFor(request), request),
      });
    serve(SERVERS, (summaries, { query }) => pageOf(summaries, query));
    serve(`${SERVERS}/:name/versions`, (summaries, { params }) => ({
      servers: [named(summaries, params)],
      metadata: { count: 1 },
    }));
    serve(`${SERVERS}/:name/versions/:version`, (summaries, { params }) => named(summaries, params));
  }

  /** A tenant that does not exist gets the same refusal as one that the caller may not see. */
  async #summariesFor({ headers: { authorization }, params: { tenant } }: Request): Promise<Summary[]> {
    if (authorization === undefined) {
      const open = Slug.safeParse(tenant).success && (await this.catalogues.publicSummaries(tenant));
      if (open) return open;
      throw unauthenticated(
        "This needs a token, unless one of the tenant's owners has made its registry public.",
      );
    }
    const principal = await this.authenticator.byToken(bearerOf(authorization));
    return await this.catalogues.summariesFor(principal, tenant).catch((error: unknown) => {
      const isHidden = error instanceof BerthError && error.code === 'not_found' && !principal.isOperator;
      throw isHidden ? invalidToken() : error;
    });
  }
}
