import {
  BerthError,
  conflict,
  JsonObject,
  type Page,
  type Settings,
  type UpstreamEntry,
  type UpstreamQuery,
} from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { SETTINGS } from '../../core/dependencies.ts';
import { explainFailure, Outbound } from '../../core/outbound.ts';
import { summaryOf } from '../../servers/catalogue/descriptions.ts';

const Listed = z.object({
  server: JsonObject.refine(({ name }) => typeof name === 'string'),
  _meta: z
    .object({ 'io.modelcontextprotocol.registry/official': z.object({ status: z.string() }) })
    .optional()
    .catch(undefined),
});

const List = z.object({
  servers: z.array(z.unknown()).nullable(),
  metadata: z.object({ nextCursor: z.string().nullish() }).nullish(),
});

/** One entry that cannot be read must not hide the others. */
function entriesOf(given: unknown): UpstreamEntry[] {
  const { server, _meta } = Listed.safeParse(given).data ?? {};
  const status = _meta?.['io.modelcontextprotocol.registry/official'].status;
  if (!server || status === 'deleted') return [];
  const [title, description, version] = [
    summaryOf(server.title),
    summaryOf(server.description),
    summaryOf(server.version),
  ];
  return [
    {
      name: String(server.name),
      title,
      description,
      version,
      is_deprecated: status === 'deprecated',
      server,
    },
  ];
}

/** The registry that the operator has named, in which developers find servers to deploy. */
@Injectable()
export class UpstreamRegistry {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly outbound: Outbound,
  ) {}

  async search(query: UpstreamQuery): Promise<Page<UpstreamEntry>> {
    const { mcpRegistry } = this.settings;
    if (!mcpRegistry)
      throw conflict(
        'No upstream registry is set. The operator can set BERTH_MCP_REGISTRY, such as to https://registry.modelcontextprotocol.io.',
      );
    return await this.#read(`${mcpRegistry}/v0.1/servers`, query).catch((error: unknown) => {
      throw new BerthError(
        'provider_failed',
        `The registry at ${new URL(mcpRegistry).host} could not be searched: ${explainFailure(error)} Try again, or ask the operator to check BERTH_MCP_REGISTRY.`,
      );
    });
  }

  async #read(servers: string, { name, search, limit, cursor }: UpstreamQuery): Promise<Page<UpstreamEntry>> {
    const parameters = {
      version: 'latest',
      limit: String(limit),
      ...(search && { search }),
      ...(cursor && { cursor }),
    };
    const url = name
      ? `${servers}/${encodeURIComponent(name)}/versions/latest`
      : `${servers}?${new URLSearchParams(parameters).toString()}`;
    const fetch = await this.outbound.forTenant(null);
    const response = await fetch(url, { headers: { accept: 'application/json' } });
    if (name && response.status === 404) return { data: [], next_cursor: null };
    if (!response.ok) throw new Error(`it answered with status ${response.status}`);
    const answer: unknown = await response.json().catch(() => undefined);
    const list = List.safeParse(name && answer ? { servers: [answer] } : answer).data;
    if (!list) throw new Error('its answer is not that of the MCP Registry API');
    return { data: (list.servers ?? []).flatMap(entriesOf), next_cursor: list.metadata?.nextCursor || null };
  }
}
