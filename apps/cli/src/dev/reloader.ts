import { isDeepStrictEqual } from 'node:util';
import type { DeployedServer } from '@berth/contracts';
import type { ProjectApi } from '../api/client.ts';
import { openSource } from '../deploy/project-release.ts';
import { type Release, sendRelease, slugsOf } from '../deploy/release.ts';
import { parseVars, type ServerOptions } from '../deploy/settings.ts';
import type { BerthJson } from '../project/berth-json.ts';
import { readEnvFile } from '../project/env-file.ts';
import { reportFailure } from '../terminal/failure.ts';
import { note, print, table, warn } from '../terminal/output.ts';
import { type DevSecrets, splitEnv } from './dev-secrets.ts';

type DevRelease = Release & { secrets: Record<string, string> };

const contentOf = ({ choice: _choice, ...content }: DevRelease) => content;

/** Keeps a private platform serving the last version of a project that worked. */
export class Reloader {
  #servers: DeployedServer[] = [];
  #live: DevRelease | undefined;

  constructor(
    private readonly api: ProjectApi,
    private readonly secrets: DevSecrets,
    private readonly path: string,
    private readonly options: ServerOptions,
    private readonly onBundled: (inputs: string[]) => void,
  ) {}

  /** Prints what happened, and never rejects. */
  async reload(): Promise<void> {
    try {
      const release = await this.#build();
      this.onBundled(release.inputs);
      if (isDeepStrictEqual(contentOf(release), this.#live && contentOf(this.#live))) return;
      release.warnings.forEach(warn);
      await this.secrets.sync(release.secrets);
      await this.#serve(release);
      this.#live = release;
    } catch (error) {
      this.#live = undefined;
      reportFailure(error);
      note(this.#servers.length > 0 ? 'Still serving the last version that worked.' : 'Waiting for a save.');
    }
  }

  async #build(): Promise<DevRelease> {
    const env = readEnvFile(openSource(this.path, this.options).root);
    const { vars, secrets } = await splitEnv(env.vars, parseVars(this.options.var ?? [], process.env));
    // The token is new at every start, so a client that needed it would have to be set up again each time.
    const local = (config: BerthJson) => ({
      auth: 'none' as const,
      ...config,
      vars: { ...config.vars, ...vars },
    });
    const release = await openSource(this.path, this.options, local).release();
    const warnings = [...env.warnings, ...release.warnings];
    return { ...release, inputs: release.inputs.toSorted(), warnings, secrets };
  }

  async #serve(release: Release): Promise<void> {
    const slugs = await slugsOf(this.api, release);
    const servers: DeployedServer[] = [];
    for (const slug of slugs) servers.push(await sendRelease(this.api, release, { slug }));
    for (const { slug } of await this.api.list('GET /v1/projects/:pid/servers'))
      if (!slugs.includes(slug)) await this.api.send('DELETE /v1/projects/:pid/servers/:slug', { slug });

    for (const { slug, version, url, tools, warnings } of servers) {
      for (const warning of warnings) warn(`${slug}: ${warning}`);
      const names = tools.join(', ') || 'none';
      const rows = [
        ['URL', url],
        ['Tools', names],
        ['Try', `berth call ${url} <tool> [name=value...]`],
      ];
      if (this.#servers.some((earlier) => earlier.slug === slug))
        print(`Reloaded ${slug}, version ${version}. Tools: ${names}`);
      else print(`Serving ${slug}`, table(rows, '  '), '');
    }
    this.#servers = servers;
  }
}
