import {
  type ApproveChange,
  BerthError,
  type Manifest,
  parseExact,
  type RemoteStatus,
  type Server,
  type ServerSettings,
} from '@berth/contracts';
import { noteOffer, type PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../access/principal.ts';
import { audit } from '../audit/audit-log.ts';
import { Given } from '../dependencies.ts';
import { digestOf } from '../digest.ts';
import { newId } from '../ids.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { Deploys } from '../servers/deploys.service.ts';
import { DeployReports } from '../servers/reports/deploy-reports.ts';
import { noSuchServer } from '../servers/servers.service.ts';
import { changedDefinitions } from './pins.ts';
import { asServed, RemoteBuilds } from './remote-builds.ts';

/** In hex, which a command line cannot take for a flag. */
const nameOfChange = (versionId: string, { pins }: Manifest) =>
  Buffer.from(digestOf(versionId, pins), 'base64url').toString('hex', 0, 16);

/** What a remote server has changed since its definitions were pinned, and the approval of that. */
@Injectable()
export class RemoteChanges {
  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly builds: RemoteBuilds,
    private readonly reports: DeployReports,
    private readonly deploys: Deploys,
  ) {}

  /** What has been noticed so far. */
  async status(project: OwnedProject, slug: string): Promise<RemoteStatus> {
    const { version, terms, pinned, waiting } = await this.#find(project, slug);
    if (!waiting) return { version: version.number, change: null };
    const { manifest, digest, noticedAt } = waiting;
    const { report } = await this.reports.on(project, slug, { manifest, settings: terms.settings });
    const definitions = changedDefinitions(pinned, manifest);
    return {
      version: version.number,
      change: { digest, noticed_at: noticedAt.toISOString(), report, definitions },
    };
  }

  async check(project: OwnedProject, slug: string): Promise<RemoteStatus> {
    const { version, terms, remote } = await this.#find(project, slug);
    await noteOffer(this.prisma, version, await this.builds.read(project, terms, remote));
    return await this.status(project, slug);
  }

  async approve(by: Actor, project: OwnedProject, slug: string, { digest }: ApproveChange): Promise<Server> {
    const { version, terms, remote, waiting } = await this.#find(project, slug);
    const stale = new BerthError(
      'conflict',
      `That is not the change that waits: the remote server or "${slug}" has changed since. Review it again.`,
    );
    if (waiting?.digest !== digest) throw stale;
    const draft = await this.builds.pin(project, terms, remote, waiting.manifest);
    return await this.deploys.store(by, project, draft, async (tx, server) => {
      if (server.liveVersionId !== version.id) throw stale;
      await audit(tx, by, project, {
        action: 'server.approve',
        target: `server:${slug}`,
        details: { from: version.number, version: server.lastVersion, digest },
      });
    });
  }

  async #find(project: OwnedProject, slug: string) {
    const server = await this.prisma.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: { liveVersion: { include: { remoteOffer: true } } },
    });
    const version = server?.liveVersion;
    if (!version) throw noSuchServer(slug);
    const settings = JSON.parse(version.settings) as ServerSettings;
    if (!settings.remote)
      throw new BerthError('conflict', `"${slug}" is not a remote server, so nothing of it is pinned.`);
    const pinned = parseExact(version.manifest) as Manifest;
    const offer = version.remoteOffer;
    const manifest =
      offer && asServed({ ...(parseExact(offer.manifest) as Manifest), resources: pinned.resources });
    return {
      version,
      pinned,
      remote: settings.remote,
      // Whoever chose the URL decides which secrets may go there, and not whoever approves.
      terms: { versionId: newId(), slug, vars: {}, settings, byAgent: version.byAgent },
      waiting: manifest && {
        manifest,
        digest: nameOfChange(version.id, manifest),
        noticedAt: offer.noticedAt,
      },
    };
  }
}
