import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { CLI_AGENT, type Door, type Settings } from '@berth/contracts';
import { parentFromHeader } from '@berth/telemetry';
import { Inject } from '@nestjs/common';
import { SETTINGS } from './dependencies.ts';
import proxyAddr from '@fastify/proxy-addr';
import { Injectable } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import type { Origin } from './principal.ts';

/** The console and the CLI both use the API, so only their headers tell them apart. */
function entryPointOf({ headers }: IncomingMessage): Door {
  if (headers['user-agent']?.startsWith(CLI_AGENT)) return 'cli';
  return headers['sec-fetch-site'] === 'same-origin' || (headers.cookie && !headers.authorization)
    ? 'console'
    : 'api';
}

@Injectable()
export class Origins {
  readonly #isProxy: ((address: string, hop: number) => boolean) | undefined;

  constructor(@Inject(SETTINGS) { trustedProxies }: Settings) {
    if (trustedProxies.length > 0) this.#isProxy = proxyAddr.compile(trustedProxies);
  }

  addressOf(request: IncomingMessage): string {
    const peer = request.socket.remoteAddress ?? '';
    const forwarded = this.#isProxy && peer ? proxyAddr(request, this.#isProxy) : peer;
    return (isIP(forwarded) ? forwarded : peer).replace(/^::ffff:(?=\d+\.)/, '');
  }

  of(request: IncomingMessage, door = entryPointOf(request)): Origin {
    const traceId = parentFromHeader(request.headers.traceparent)?.traceId ?? randomBytes(16).toString('hex');
    return { address: this.addressOf(request), door, traceId };
  }
}

/** Groups IPv6 addresses by /64, because one subscriber usually has a whole /64. */
export const networkOf = (address: string) =>
  ipaddr.IPv6.isValid(address) ? ipaddr.IPv6.parse(address).parts.slice(0, 4).join(':') : address;
