import {
  type ApproveChange,
  BerthError,
  conflict,
  type Manifest,
  type RemoteStatus,
  type Server,
  type ServerSettings,
} from '@berth/contracts';
import { noteOffer, noteRemoteFailure, PrismaClient } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { Injectable } from '@nestjs/common';
import { audit } from '../core/audit-log.ts';
import { digestOf } from '../core/digest.ts';
import { newId } from '../core/ids.ts';
import { noSuchServer, serverPaused } from '../core/errors.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { Kinds } from '../kinds/kinds.ts';
import { Deploys } from './deploys.service.ts';
import { DeployReports } from './reports/deploy-reports.ts';
import { changedDefinitions } from './reports/pins.ts';

/** Hex, because base64url can start with `-`, which a command line takes for a flag. */
const nameOfChange = (versionId: string, { pins }: Manifest) =>
  Buffer.from(digestOf(versionId, pins), 'base64url').toString('hex', 0, 16);

/** What a remote server has changed since its definitions were pinned, and the approval of that. */
@Injectable()
export class RemoteChanges {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly kinds: Kinds,
    private readonly reports: DeployReports,
    private readonly deploys: Deploys,
  ) {}

  /** Reports a stored change, without contacting the remote server. */
  async status(project: OwnedProject, slug: string): Promise<RemoteStatus> {
    const { version, plan, pinned, waiting } = await this.#find(project, slug);
    if (!waiting) return { version: version.number, change: null };
    const { manifest, digest, noticedAt } = waiting;
    const { report } = await this.reports.on(project, slug, { manifest, settings: plan.settings });
    const definitions = changedDefinitions(pinned, manifest);
    return {
      version: version.number,
      change: { digest, noticed_at: noticedAt.toISOString(), report, definitions },
    };
  }

  async check(by: Actor, project: OwnedProject, slug: string): Promise<RemoteStatus> {
    const { version, plan, pinning, paused } = await this.#find(project, slug);
    if (paused) throw serverPaused(slug);
    const offer = await pinning.read({ ...plan, by }).catch(async (error: unknown) => {
      if (error instanceof BerthError && error.code === 'startup_failed')
        await noteRemoteFailure(
          this.prisma,
          version.id,
          error.message.replace(/^The server failed to start: /, ''),
        );
      throw error;
    });
    await noteRemoteFailure(this.prisma, version.id, null);
    await noteOffer(this.prisma, version, offer);
    return await this.status(project, slug);
  }

  async approve(by: Actor, project: OwnedProject, slug: string, { digest }: ApproveChange): Promise<Server> {
    const { version, kind, plan, pinning, waiting } = await this.#find(project, slug);
    const stale = conflict(
      `That is not the change that waits: the remote server or "${slug}" has changed since. Review it again.`,
    );
    if (waiting?.digest !== digest) throw stale;
    const draft = await pinning.pin({ ...plan, by }, waiting.manifest);
    return await this.deploys.store(by, kind, draft, async (tx, server) => {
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
    const kind = this.kinds.of(version);
    const { pinning } = kind;
    if (!pinning) throw conflict(`"${slug}" is not a remote server, so nothing of it is pinned.`);
    const pinned = parseExact(version.manifest) as Manifest;
    const offer = version.remoteOffer;
    const manifest =
      offer && pinning.asServed({ ...(parseExact(offer.manifest) as Manifest), resources: pinned.resources });
    return {
      version,
      paused: server.paused,
      pinned,
      kind,
      pinning,
      // `byAgent` comes from whoever chose the URL, not from the approver, because it decides which secrets are sent.
      plan: { project, versionId: newId(), slug, vars: {}, settings, byAgent: version.byAgent },
      waiting: manifest && {
        manifest,
        digest: nameOfChange(version.id, manifest),
        noticedAt: offer.noticedAt,
      },
    };
  }
}
