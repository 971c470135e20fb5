import { isLoopbackHost, type Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { EgressRefusal, guardedFetch, proxyRefusalIn } from '@berth/sandbox/guarded-fetch';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from './dependencies.ts';

export type Fetch = ReturnType<typeof guardedFetch>;

/** Why a request failed. The text reveals neither the response body nor resolved addresses. */
export function explainFailure(error: unknown): string {
  const { name, message, cause, code, syscall } = error as NodeJS.ErrnoException;
  if (error instanceof EgressRefusal) return message;
  const byProxy = proxyRefusalIn(error as Error);
  if (byProxy) return `${byProxy}.`;
  if (syscall) return `the connection failed (${code}).`;
  if (name === 'TimeoutError') return 'it did not answer in time.';
  if (code === 'UND_ERR_SOCKET') return 'it closed the connection.';
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return 'its answer is too large.';
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') return 'it does not speak https at that port.';
  // OpenSSL's message names its own source code, and Node's message advises on Node's flags.
  if (code?.startsWith('ERR_SSL_')) return `TLS failed (${code}).`;
  if (/CERT|_SIGNATURE$/.test(code ?? '')) return `its certificate is not trusted (${code}).`;
  if (cause instanceof Response) return `the answer had status ${cause.status}, or was of the wrong type.`;
  return cause instanceof Error ? explainFailure(cause) : `${message.slice(0, 300)}.`;
}

/** Fetches URLs that a tenant or a client chose, under the same egress rules as that tenant's code. */
@Injectable()
export class Outbound {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
  ) {}

  /** With no grant, reaches public addresses and BERTH_EGRESS_ALLOW. */
  forProjects(
    grants: { egressAllow: string[]; egressCa: string | null }[] = [],
    { dropsBody = false } = {},
  ): Fetch {
    const fetch = guardedFetch({
      allow: [...this.settings.egressAllow, ...grants.flatMap(({ egressAllow }) => egressAllow)],
      proxies: this.settings.proxies,
      ca: grants.map(({ egressCa }) => egressCa ?? '').join(''),
      dropsBody,
    });
    // These requests carry keys and identities, so they need HTTPS.
    return async (input, init) => {
      const { protocol, hostname } = new URL(input instanceof Request ? input.url : input);
      if (protocol === 'https:' || (protocol === 'http:' && isLoopbackHost(hostname)))
        return fetch(input, init);
      throw new EgressRefusal(`${hostname} must be reached over https.`);
    };
  }

  /** A null tenant means the installation. The operator chose its URLs, so they may be at any address. */
  async forTenant(tenantId: string | null): Promise<Fetch> {
    return this.forProjects(
      tenantId === null
        ? [{ egressAllow: ['0.0.0.0/0', '::/0'], egressCa: null }]
        : await this.prisma.project.findMany({
            where: { tenantId },
            select: { egressAllow: true, egressCa: true },
          }),
    );
  }
}
