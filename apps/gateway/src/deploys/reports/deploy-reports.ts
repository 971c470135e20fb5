import {
  BerthError,
  type DeployReport,
  type JsonObject,
  type Manifest,
  type Policy,
  type ServerSettings,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { withPlainNumbers } from '@berth/exact-json';
import { Injectable } from '@nestjs/common';
import type { OwnedProject } from '../../core/owned-project.ts';
import { clientWarnings } from '../../servers/client-compatibility.ts';
import { type LiveServer, routeOf, type VersionOffer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { manifestChanges } from './manifest-changes.ts';
import { RecordedCalls } from './recorded-calls.ts';
import { missingFrom, nameableTools, uncoveredAmong } from '../../servers/policy/nameable-tools.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';

const MOST_CHANGES = 200;
const MOST_NAMED = 20;
const LARGEST = 3;
/** An estimate. docs/deploy-reports.md gives its accuracy. */
const BYTES_A_TOKEN = 4.6;

type Offer = VersionOffer & Pick<LiveServer, 'members'>;

/** Clients show a model only these three fields. */
const tokensOf = ({ name, description, inputSchema }: JsonObject) =>
  Math.ceil(Buffer.byteLength(JSON.stringify({ name, description, inputSchema })) / BYTES_A_TOKEN);

const tokensIn = ({ tools }: Manifest) => tools.reduce((sum, tool) => sum + tokensOf(tool), 0);

export function refusalOf({ changes, calls }: DeployReport): BerthError {
  const isSaid = (change: string) => calls.refusals.some(({ message }) => message.startsWith(`${change}:`));
  const errors = [
    ...calls.refusals,
    ...changes.filter(({ breaking, message }) => breaking && !isSaid(message)),
  ]
    .slice(0, MOST_NAMED)
    .map(({ message }) => ({ message }));
  const lines = errors.map(({ message }) => `- ${message}`);
  const detail = [
    'Nothing was deployed, because the deploy is strict and would break callers.',
    ...lines,
    'Undo these changes, or deploy without strict.',
  ];
  return new BerthError('breaking_change', detail.join('\n'), { errors });
}

/** Reports how a new version would affect the callers of the live version. */
@Injectable()
export class DeployReports {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly recorded: RecordedCalls,
    private readonly live: LiveServers,
  ) {}

  /** `next` is the number that the version would get. */
  async on(
    project: OwnedProject,
    slug: string,
    offer: Offer,
  ): Promise<{ report: DeployReport; serverId: string | null; next: number }> {
    const server = await this.prisma.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: { liveVersion: { omit: { vars: true } } },
    });
    const composed =
      server?.liveVersion && (await this.live.composedManifest(project, slug, server.liveVersion));
    const live = server?.liveVersion && {
      manifest: composed ? withPlainNumbers(composed) : (JSON.parse(server.liveVersion.manifest) as Manifest),
      settings: JSON.parse(server.liveVersion.settings) as ServerSettings,
    };
    const manifest = withPlainNumbers(offer.manifest);
    const changes = live ? manifestChanges(slug, live, { ...offer, manifest }) : [];
    const policy = (server?.policy ?? {}) as Policy;
    // Calls were recorded with the tool names and schemas that the policy shows.
    const shaped = (given: Manifest) => ({ ...given, tools: shapesOf({ policy }).offered(given.tools) });
    const calls = live
      ? await this.recorded.against(project, server, shaped(live.manifest), shaped(manifest))
      : { checked: 0, refused: 0, unchecked: 0, refusals: [] };
    const largest = manifest.tools
      .map((tool) => ({ tool: tool.name, tokens: tokensOf(tool) }))
      .sort((a, b) => b.tokens - a.tokens);
    const report: DeployReport = {
      compared_to: server?.liveVersion?.number ?? null,
      breaking: calls.refused > 0 || changes.some(({ breaking }) => breaking),
      changes: changes.slice(0, MOST_CHANGES),
      calls,
      policy: await this.#onPolicy(project, slug, policy, { ...offer, manifest }),
      clients: clientWarnings(manifest),
      tokens: {
        now: tokensIn(manifest),
        before: live ? tokensIn(live.manifest) : null,
        largest: largest.slice(0, LARGEST),
      },
    };
    return { report, serverId: server?.id ?? null, next: (server?.lastVersion ?? 0) + 1 };
  }

  async #onPolicy(project: OwnedProject, slug: string, policy: Policy, offer: Offer): Promise<string[]> {
    const before = Object.keys(policy).length > 0 && (await this.live.at(routeOf(project, slug)));
    if (!before) return [];
    const had = new Set(nameableTools(before).map(({ name }) => name));
    return [...missingFrom(policy, offer, had), ...uncoveredAmong(policy, nameableTools(offer), had)];
  }
}
