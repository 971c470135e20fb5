import { type DeployedServer, type ExposedServer, Slug } from '@berth/contracts';
import { keyAmong } from '@berth/gateway/key-shapes';
import { bundleProject } from '@berth/sandbox/local';
import { toSlug } from '@berth/ui-shared/slug';
import { ApiError, type DeployRequest, type ProjectApi, unlessMissing } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { LocalProject } from '../project/local-project.ts';
import { warn } from '../terminal/output.ts';
import { writtenServers } from './kit-source.ts';

/** A project, bundled and ready to send. */
export interface Release {
  request: Omit<DeployRequest, 'slug'>;
  /** Set when the user asked for one server by name. */
  slug: string | undefined;
  name: string;
  warnings: string[];
  /** The files that were read. */
  inputs: string[];
  /** For a process: the same code for an isolate, which is where the platform lists an upload's servers. */
  forListing?: () => Promise<Release>;
  /** For one that is a process by our choice: why, and what to deploy if the platform refuses it with one of `codes`. */
  choice?: { reason?: string; codes: string[]; asIsolate(): Promise<Release> };
}

/** For one server of which no local source was read. */
export function releaseNamed(slug: string, request: Release['request']): Release {
  return { request, slug, name: slug, warnings: [], inputs: [] };
}

/** Arguments are built into the bundle, where the platform cannot tell them from code. The error repeats no value. */
export async function checkArgs(args: string[]): Promise<void> {
  const found = await keyAmong(args);
  if (found)
    throw new CliError(
      `Argument ${found.index + 1} of the server looks like a key for ${found.issuer}, and arguments are not kept secret. Deploy without it, and set it as a secret (\`berth secrets set NAME\`); the server reads that from its environment.`,
    );
}

/** For an isolate. */
export async function buildRelease({ root, entry, name, config }: LocalProject) {
  const { $schema: _schema, entry: _entry, slug, args, ...settings } = config;
  await checkArgs(args ?? []);
  const { warnings, inputs, needOfProcess, ...upload } = await bundleProject({ root, entry, args });
  const release: Release = { request: { ...settings, ...upload }, slug, name, warnings, inputs };
  return { release, needOfProcess };
}

/** Sends a release. If it is a process by our choice and that cannot be, it goes as an isolate. */
export async function sendRelease(
  api: ProjectApi,
  release: Release,
  more: Pick<DeployRequest, 'slug' | 'strict' | 'dry_run'> & { closed?: boolean },
  onProgress: (line: string) => void = () => {},
): Promise<DeployedServer> {
  const { choice, request } = release;
  const { closed, ...fields } = more;
  try {
    return await api.send('POST /v1/projects/:pid/servers', {
      body: { ...request, ...fields },
      query: { closed: closed ? 'true' : undefined },
      onProgress,
    });
  } catch (error) {
    if (!(error instanceof ApiError && choice?.codes.includes(error.problem.code))) throw error;
    const isolate = await choice.asIsolate();
    const server = await sendRelease(api, isolate, more).catch((second: unknown) => {
      warn(`It could not be a process, so an isolate was tried. ${error.message}`);
      throw second;
    });
    const said = `It runs as an isolate, which keeps no files and starts no programs, because it could not be a process. ${error.message}`;
    return { ...server, warnings: [said, ...isolate.warnings, ...server.warnings] };
  }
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
export async function slugsOf(api: ProjectApi, release: Release): Promise<string[]> {
  const { request, slug, name, forListing } = release;
  if (slug !== undefined) return [slug];
  const { files = {}, entry, vars = {}, env } = request;
  if (forListing) {
    try {
      return await slugsOf(api, await forListing());
    } catch (error) {
      // Its top level may need a process, or packages that are not installed on this machine.
      const written = writtenServers(files, entry);
      if (written) return slugsFor(written, name);
      throw new CliError(
        `Its servers could not be listed, so name the one to deploy with --slug. ${(error as Error).message}`,
      );
    }
  }
  // This runs the code with the project's secrets, so it gets no more hosts than the deploy will.
  const kept = async () =>
    (await api.send('GET /v1/projects/:pid/servers/:slug', { slug: name }).catch(unlessMissing))?.settings
      .outbound_hosts;
  const outbound_hosts =
    request.outbound_hosts === null ? undefined : (request.outbound_hosts ?? (await kept()));
  const body = { files, entry, vars, env, outbound_hosts };
  return slugsFor((await api.send('POST /v1/projects/:pid/uploads/inspect', { body })).data, name);
}
