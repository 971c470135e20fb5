import { inspectRedis } from '@berth/cluster';
import { Problem, type Settings } from '@berth/contracts';
import { messageOf } from '../errors.ts';
import { localUrlOf } from '../platform/addresses.ts';
import { clockFinding, failure, type Findings, ok, warning } from './finding.ts';

const PROBE_MS = 5000;
const OLDEST_REDIS = 7;

interface Probe {
  answered: boolean;
  /** Undefined if it is ready. */
  trouble?: string;
  skewMs?: number;
}

async function probe(url: string): Promise<Probe> {
  try {
    const response = await fetch(`${url}/readyz`, {
      signal: AbortSignal.timeout(PROBE_MS),
      redirect: 'manual',
    });
    // The header is rounded down to seconds.
    const skewMs = Date.parse(response.headers.get('date') ?? '') + 500 - Date.now();
    const body = (await response.json().catch(() => undefined)) as { status?: unknown } | null | undefined;
    if (response.ok && body?.status === 'ok') return { answered: true, skewMs };
    return {
      answered: true,
      trouble: Problem.safeParse(body).data?.detail ?? `HTTP ${response.status}, and not from Berth`,
    };
  } catch (error) {
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    return { answered: false, trouble: cause?.code ?? (cause ? messageOf(cause) : 'no answer') };
  }
}

export async function* checkCluster({ redisUrl, redisPrefix }: Settings): Findings {
  if (!redisUrl) return;
  const { version, evictionPolicy, skewMs, workers } = await inspectRedis(redisUrl, redisPrefix);
  yield Number.parseInt(version) >= OLDEST_REDIS
    ? ok('redis', `Redis ${version}`)
    : warning('redis', `Redis ${version}`, `Upgrade to ${OLDEST_REDIS} or later, which is what is tested.`);
  const policy = `maxmemory-policy is ${evictionPolicy ?? 'not shown'}.`;
  yield evictionPolicy === 'noeviction'
    ? ok('redis eviction', policy)
    : (evictionPolicy ? failure : warning)(
        'redis eviction',
        policy,
        'Set it to noeviction, or Redis may drop parts of the queue.',
      );
  yield clockFinding('Redis', skewMs);

  if (workers.length === 0)
    yield warning(
      'workers',
      'None is listed, so no call can run.',
      'Start one, with the same REDIS_URL and BERTH_REDIS_PREFIX.',
    );
  for (const found of await Promise.all(workers.map(async ({ url }) => ({ url, ...(await probe(url)) })))) {
    yield found.trouble
      ? failure(
          'workers',
          `${found.url}: ${found.trouble}`,
          'Read its log. If it is well, check its BERTH_WORKER_URL and BERTH_HOST, and the firewall.',
        )
      : ok('workers', `${found.url} is ready.`);
    if (Number.isFinite(found.skewMs)) yield clockFinding(found.url, found.skewMs ?? 0);
  }
}

export async function* checkAddresses(settings: Settings): Findings {
  const localUrl = localUrlOf(settings);
  const { origin, pathname, protocol, hostname } = new URL(settings.publicUrl);
  // Without a password that the setting may hold.
  const publicUrl = origin + pathname.replace(/\/$/, '');
  const [local, outside] = await Promise.all([probe(localUrl), probe(publicUrl)]);
  if (!local.trouble) yield ok('this node', `${localUrl} is ready.`);
  else if (local.answered)
    yield failure(
      'this node',
      `${localUrl}: ${local.trouble}`,
      "Read Berth's log. If another program has the port, set BERTH_PORT.",
    );
  else
    yield warning(
      'this node',
      `Nothing answers at ${localUrl}.`,
      'Start Berth, or run this with its BERTH_PORT.',
    );

  if (!outside.trouble) yield ok('public URL', `${publicUrl} is ready.`);
  else
    yield (local.answered ? failure : warning)(
      'public URL',
      `${publicUrl}: ${outside.trouble}`,
      'Check that a gateway runs, and BERTH_PUBLIC_URL, DNS and the proxy.',
    );

  if (protocol === 'http:' && !/^(localhost|.+\.localhost|127\.[\d.]+|\[::1\])$/.test(hostname))
    yield warning(
      'public URL',
      'It is plain HTTP, so tokens travel unencrypted.',
      'Put a TLS proxy in front, and set BERTH_PUBLIC_URL.',
    );
  if (protocol === 'https:' && settings.trustedProxies.length === 0)
    yield warning(
      'proxy',
      "Every client will seem to have the proxy's address.",
      'Set BERTH_TRUSTED_PROXIES.',
    );
}
