import { type ExposedServer, Slug } from '@berth/contracts';
import { bundleProject } from '@berth/sandbox/local';
import { unlessMissing } from '../api/client.ts';
import type { DeployRequest, ProjectApi } from '../api/project-api.ts';
import { CliError } from '../errors.ts';
import type { LocalProject } from '../project/local-project.ts';
import { toSlug } from '../project/slug.ts';

/** A project, bundled and ready to send. */
export interface Release {
  request: Omit<DeployRequest, 'slug'>;
  /** Set when the user asked for one server by name. */
  slug: string | undefined;
  name: string;
  warnings: string[];
  /** The files that were read. */
  inputs: string[];
}

export async function buildRelease({ root, entry, name, config }: LocalProject): Promise<Release> {
  const { $schema: _schema, entry: _entry, slug, args, ...settings } = config;
  const { warnings, inputs, ...upload } = await bundleProject({ root, entry, args });
  return { request: { ...settings, files: upload.files, entry: upload.entry }, slug, name, warnings, inputs };
}

/** Each `Mcp.web` server, and the unregistered one if there is one. */
export function slugsFor(exposed: ExposedServer[], name: string): string[] {
  const web = exposed.filter(({ via }) => via === 'web');
  const keys = web.map(({ key }) => key ?? name);
  const hasUnregistered = exposed.some(
    (server) =>
      (server.via === 'default' || server.via === 'sdk') && !web.some((it) => it.name === server.name),
  );
  // With nothing to deploy, the platform's refusal says which line to add.
  if (keys.length === 0) return [name];
  if (keys.length === 1 && !hasUnregistered) return keys.map((key) => (isSlug(key) ? key : toSlug(key)));

  const bad = keys.find((key) => !isSlug(key));
  if (bad !== undefined) {
    throw new CliError(
      `An Mcp.web path ends in "${bad}", which cannot be a slug. End it in "${toSlug(bad)}".`,
    );
  }
  if (hasUnregistered && keys.includes(name)) {
    throw new CliError(
      `The default export and an Mcp.web server would both deploy as "${name}". Register the default export with Mcp.web too.`,
    );
  }
  return hasUnregistered ? [name, ...keys] : keys;
}

const isSlug = (text: string) => Slug.safeParse(text).success;

/** Only the platform's sandbox runs the code, so it is the platform that says which servers there are. */
export async function slugsOf(target: ProjectApi, { request, slug, name }: Release): Promise<string[]> {
  if (slug !== undefined) return [slug];
  const { files = {}, entry, vars = {} } = request;
  // This runs the code with the project's secrets, so it gets no more hosts than the deploy will.
  const kept = async () => (await target.server(name).catch(unlessMissing))?.settings.outbound_hosts;
  const outbound_hosts =
    request.outbound_hosts === null ? undefined : (request.outbound_hosts ?? (await kept()));
  return slugsFor(await target.exposedBy({ files, entry, vars, outbound_hosts }), name);
}
