/** Without bubblewrap, tenants' code may run only if Berth is on loopback, or BERTH_SANDBOX is off. */
import { repeat, type Repeating } from '@berth/cluster';
import { isLoopbackHost, type Settings, SetupError } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { detectIsolation } from '@berth/sandbox';

const RENEW_EXPOSURE_MS = 5000;
const EXPOSURE_LASTS_SECONDS = 15;
const CHECK_EXPOSURE_MS = 1000;

export const BUBBLEWRAP_REMEDY =
  'Install bubblewrap (`apt-get install bubblewrap`), and let unprivileged users make user namespaces. On Ubuntu 24.04 and later, that takes `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`; in a container, also the options in docs/deploying.md.';

const refusal = (cause: string) =>
  new SetupError(`${cause} ${BUBBLEWRAP_REMEDY} To run tenants' code without it, set BERTH_SANDBOX=off.`);

const isLoopback = (host: string) => host === '::1' || isLoopbackHost(host) || host.endsWith('.localhost');

/** How other machines can reach this node. Undefined if they cannot. */
export function exposureOf({ host, publishedHost, publicUrl }: Settings): string | undefined {
  const address = publishedHost ?? host;
  if (!isLoopback(address.toLowerCase())) return `Berth listens on ${address}, which is not loopback`;
  const { hostname } = new URL(publicUrl);
  return isLoopback(hostname) ? undefined : `Berth's public URL is on ${hostname}, which is not loopback`;
}

/** Why a node that lacks bubblewrap may not run tenants' code. Undefined if it may. */
export function needForBubblewrap(settings: Settings): string | undefined {
  if (settings.sandbox === 'off') return undefined;
  return settings.sandbox === 'strict' ? 'BERTH_SANDBOX is strict' : exposureOf(settings);
}

/** Resolves to why there is no bubblewrap, if there is none and this node may do without. */
export async function checkIsolation(settings: Settings): Promise<string | undefined> {
  const { shortfall } = await detectIsolation(settings.sandbox === 'off' ? 'off' : 'auto');
  const need = needForBubblewrap(settings);
  if (shortfall && need) throw refusal(`${need}, but ${shortfall}.`);
  return shortfall;
}

/** For the banner. */
export const describeShortfall = (shortfall: string, { sandbox }: Settings) =>
  sandbox === 'off'
    ? "Sandboxes run without bubblewrap, because BERTH_SANDBOX is off. Only workerd confines tenants' code."
    : `Sandboxes run without bubblewrap: ${shortfall}. That is allowed only while Berth is on loopback; \`berth doctor\` has the remedy.`;

/** An exposed gateway records that in the database, because a worker cannot tell from its own settings. */
export async function announceExposure(
  prisma: PrismaClient,
  onError: (error: unknown) => void,
): Promise<Repeating> {
  const announce = () => prisma.$executeRaw`UPDATE installation SET exposed_at = now()`;
  await announce();
  return repeat(RENEW_EXPOSURE_MS, announce, onError);
}

/** For a cluster's worker that lacks bubblewrap. Throws if a gateway is exposed, and calls `stop` if one is later. */
export async function watchExposure(
  prisma: PrismaClient,
  shortfall: string,
  { stop, onError }: { stop: (cause: SetupError) => void; onError: (error: unknown) => void },
): Promise<Repeating> {
  const cause = refusal(`A gateway of this cluster is not on loopback, but ${shortfall}.`);
  async function isExposed(): Promise<boolean> {
    const rows = await prisma.$queryRaw<unknown[]>`
      SELECT id FROM installation WHERE exposed_at > now() - make_interval(secs => ${EXPOSURE_LASTS_SECONDS})`;
    return rows.length > 0;
  }
  if (await isExposed()) throw cause;
  return repeat(CHECK_EXPOSURE_MS, async () => ((await isExposed()) ? stop(cause) : undefined), onError);
}
