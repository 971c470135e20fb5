import {
  BerthError,
  type BuiltCode,
  type Compose,
  type DeployServer,
  type OpenApiSource,
  type ServerSettings,
  type Upload,
  type WorkerLink,
} from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../access/principal.ts';
import { checkMembers, composedManifest, membersIn } from '../composed/composition.ts';
import { Given } from '../dependencies.ts';
import { newId } from '../ids.ts';
import { OpenApiUploads } from '../openapi/openapi-uploads.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { RemoteBuilds } from '../remote/remote-builds.ts';
import { repairTool } from './client-fit.ts';
import { isAgent } from './deploy-checks.ts';
import { LiveServers } from './live-servers.ts';
import type { Offer } from './reports/manifest-changes.ts';
import { keptServerRestrictions } from './restrictions.ts';

/** What is settled before a version is built. */
export interface Terms {
  versionId: string;
  slug: string;
  vars: Record<string, string>;
  settings: ServerSettings;
  byAgent: boolean;
}

/** A version that has been built, and is not stored yet. */
export interface Draft extends Terms, Offer {
  build: BuiltCode;
  /** What its author can read back. */
  upload: Upload;
}

const NO_CODE: BuiltCode = { entry: '', format: 0, code: '', sourceMap: '', warnings: [] };

const invalid = (detail: string) => new BerthError('invalid_request', detail);

/** Builds a version of whichever kind a deploy asks for. */
@Injectable()
export class Drafts {
  constructor(
    @Given('worker') private readonly worker: WorkerLink,
    private readonly live: LiveServers,
    private readonly remotes: RemoteBuilds,
    private readonly openApiUploads: OpenApiUploads,
  ) {}

  /** `live` is the settings of the version that it would replace. */
  async of(
    by: Actor,
    project: OwnedProject,
    request: DeployServer,
    live: ServerSettings | undefined,
  ): Promise<Draft> {
    const { slug, files, entry, openapi, vars, dry_run: _dryRun, strict: _strict, ...asked } = request;
    const settings: ServerSettings = { ...asked, ...keptServerRestrictions(asked, live) };
    const terms = { versionId: newId(), slug, vars, settings, byAgent: isAgent(by, project) };
    const sources = { files, openapi, compose: settings.compose, remote: settings.remote };
    if (Object.values(sources).filter(Boolean).length !== 1)
      throw invalid(`Give exactly one of ${Object.keys(sources).join(', ')}.`);
    if (settings.remote) return await this.remotes.draft(project, terms, settings.remote);
    if (openapi) return await this.#fromDocument(project, terms, openapi);
    if (settings.compose) return await this.#composed(project, terms, settings.compose);
    return await this.#built(project, terms, { files: files ?? {}, entry });
  }

  async #built({ id: projectId, tenantId }: OwnedProject, terms: Terms, upload: Upload): Promise<Draft> {
    const { versionId: keyId, slug, vars, byAgent, settings } = terms;
    const build = await this.worker.build({
      ...upload,
      tenantId,
      projectId,
      slug,
      vars,
      keyId,
      byAgent,
      outboundHosts: settings.outbound_hosts,
    });
    const manifest = { ...build.manifest, tools: build.manifest.tools.map(repairTool) };
    return { ...terms, manifest, build, upload: { files: upload.files, entry: build.entry } };
  }

  async #fromDocument(project: OwnedProject, terms: Terms, openapi: OpenApiSource): Promise<Draft> {
    const { code, source, settings, warnings } = await this.openApiUploads.of(project, terms.slug, openapi);
    const draft = await this.#built(
      project,
      { ...terms, settings: { ...terms.settings, openapi: settings } },
      code,
    );
    return { ...draft, build: { ...draft.build, warnings }, upload: source };
  }

  async #composed(project: OwnedProject, terms: Terms, compose: Compose): Promise<Draft> {
    const { slug, vars, settings } = terms;
    const { limits, state, outbound_hosts, long_running } = settings;
    const [forCode] =
      Object.entries({ vars, limits, state, outbound_hosts, long_running }).find(
        ([, value]) => Object.keys(value ?? {}).length > 0,
      ) ?? [];
    if (forCode)
      throw invalid(`${forCode}: a composed server runs no code of its own. Set it on its members.`);
    const servers = await this.live.membersOf(project.id, compose);
    checkMembers(slug, compose, servers);
    const members = membersIn(compose, servers);
    const warnings = members
      .filter(({ server }) => settings.auth === 'none' && server.settings.auth !== 'none')
      .map(
        ({ server }) => `"${server.slug}" needs a token, so callers who have none get nothing of it here.`,
      );
    return {
      ...terms,
      manifest: composedManifest(slug, compose, members),
      build: { ...NO_CODE, warnings },
      upload: { files: {} },
    };
  }
}
