/** Pulls a container image and unpacks it, with no container engine. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BerthError, type PackageSource } from '@berth/contracts';
import { z } from 'zod';
import { EgressGuard } from '../../../egress/guard.ts';
import { TlsContexts } from '../../../egress/tls-contexts.ts';
import { HOME, type Recipe } from '../../program.ts';
import { type Installed, installFailed, type InstallJails } from '../install-jails.ts';
import { applyLayer } from './layers.ts';
import { parseReference } from './reference.ts';
import { damaged, digestOf, parseDocument, RegistryClient } from './registry-client.ts';

const ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;
const USUAL_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');

const Part = z.object({ digest: z.string().regex(/^sha256:[\da-f]{64}$/), size: z.number() });
const Platform = z.object({
  os: z.string().default('linux'),
  architecture: z.string().default(ARCHITECTURE),
});
const Index = z.object({ manifests: z.array(Part.extend({ platform: Platform.prefault({}) })) });
const Manifest = z.object({ config: Part, layers: z.array(Part).max(256) });
const words = z.array(z.string()).nullish();
const Config = Platform.extend({
  config: z
    .object({ Entrypoint: words, Cmd: words, Env: words, WorkingDir: z.string().nullish() })
    .prefault({}),
});

type Platform = z.infer<typeof Platform>;
const runsHere = ({ os, architecture }: Platform) => os === 'linux' && architecture === ARCHITECTURE;
const wrongPlatform = (name: string, platforms: Platform[]) =>
  installFailed(
    `${name} is for ${platforms
      .map(({ os, architecture }) => `${os}/${architecture}`)
      .slice(0, 10)
      .join(', ')}, and this worker needs linux/${ARCHITECTURE}.`,
  );

async function readManifest(registry: RegistryClient, name: string, tagOrDigest: string) {
  const top = await registry.document('manifests', tagOrDigest, MANIFEST_TYPES);
  const choices = parseDocument(top, Index)?.manifests;
  const chosen = choices?.find(({ platform }) => runsHere(platform));
  if (choices && !chosen)
    throw wrongPlatform(
      name,
      choices.map(({ platform }) => platform),
    );
  const manifest = parseDocument(
    chosen ? await registry.document('manifests', chosen.digest, MANIFEST_TYPES) : top,
    Manifest,
  );
  const config = manifest && parseDocument(await registry.document('blobs', manifest.config.digest), Config);
  if (!manifest || !config)
    throw installFailed(`${name} is not a container image in the OCI or Docker format.`);
  if (!runsHere(config)) throw wrongPlatform(name, [config]);
  return { digest: digestOf(top), layers: manifest.layers, config: config.config };
}

/** Checks the layer's size and digest, so that nothing unverified is unpacked. */
async function download(
  registry: RegistryClient,
  { digest, size }: z.infer<typeof Part>,
  file: string,
): Promise<void> {
  const hash = createHash('sha256');
  let left = size;
  async function* checked(parts: AsyncIterable<Buffer>) {
    for await (const part of parts) {
      if ((left -= part.length) < 0) throw damaged(digest);
      hash.update(part);
      yield part;
    }
  }
  await writeFile(file, checked(await registry.blob(digest)));
  if (`sha256:${hash.digest('hex')}` !== digest) throw damaged(digest);
}

/** As with `docker run`, arguments take the place of the image's `CMD`, and `bin` that of its `ENTRYPOINT`. */
async function recipeOf(
  { files }: InstallJails,
  { Entrypoint, Cmd, Env, WorkingDir }: z.infer<typeof Config>['config'],
  { bin, args = [] }: PackageSource,
): Promise<Recipe> {
  // Without an `ENTRYPOINT`, arguments that start with a flag are appended to `CMD`, because a flag is not a program.
  const keepsCmd = args.length === 0 || (!Entrypoint?.length && args[0]?.startsWith('-'));
  const command = bin ? [bin] : [...(Entrypoint ?? []), ...((keepsCmd && Cmd) || [])];
  const env = Object.fromEntries(
    (Env ?? []).map((pair) => [pair.replace(/=.*/s, ''), pair.replace(/^[^=]*=?/, '')]),
  );
  const relative = await Promise.all(
    command.map(async (part) => !part.startsWith('/') && (await files.isFile(part))),
  );
  const cwd =
    WorkingDir && WorkingDir !== '/' && (await files.has(WorkingDir))
      ? WorkingDir
      : relative.includes(true)
        ? '/'
        : HOME;
  return {
    isImage: true,
    command,
    cwd,
    env: { PATH: USUAL_PATH, ...env },
    ownFolders: ['/', HOME].includes(cwd) ? [] : [cwd],
  };
}

export async function installImage(installJails: InstallJails, source: PackageSource): Promise<Installed> {
  const { options, context, files } = installJails;
  const image = parseReference(source);
  const { name, tag = 'latest' } = image;
  const named = options.installHosts.map((host) => host.replace(/:\d+$/, ''));
  const registry = new RegistryClient(image, {
    guard: new EgressGuard([...options.egressAllow, ...context.grant.allow, ...named], options.proxies),
    tls: new TlsContexts(context.grant.ca),
    credentials: context.credentials,
    signal: installJails.deadline,
  });
  let left = installJails.mostBytes;
  const spend = (bytes: number) => {
    installJails.deadline.throwIfAborted();
    if ((left -= bytes) < 0)
      throw installFailed(`Pulling ${name} failed, because it ${installJails.tooLarge}.`);
  };
  try {
    const { digest, layers, config } = await readManifest(registry, name, image.digest ?? tag);
    const file = join(installJails.folder, 'layer');
    for (const [index, layer] of layers.entries()) {
      installJails.progress(
        `Pulling layer ${index + 1} of ${layers.length} (${Math.ceil(layer.size / 1024 / 1024)} MB)`,
      );
      spend(layer.size);
      await download(registry, layer, file);
      left += layer.size;
      await applyLayer(files.root, createReadStream(file), spend);
      await rm(file);
    }
    const recipe = await recipeOf(installJails, config, source);
    if (recipe.command.length === 0 && !source.args?.length)
      throw installFailed(`${name} has no ENTRYPOINT or CMD. Name its program with \`bin\` (--bin).`);
    return { recipe, package: { type: 'oci', name, version: image.tag ?? image.digest ?? tag, digest } };
  } catch (error) {
    if (installJails.deadline.aborted)
      throw installFailed(`Pulling ${name} failed, because it ${installJails.tooSlow}.`);
    if (error instanceof BerthError) throw error;
    throw installFailed(
      `Unpacking ${name} failed: ${(error as Error).message.replaceAll(files.root, '').replaceAll(installJails.folder, '')}`,
    );
  }
}
