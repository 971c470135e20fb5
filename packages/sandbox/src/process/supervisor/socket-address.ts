import ipaddr from 'ipaddr.js';
import { AF_INET, AF_INET6 } from './linux.ts';
import type { Destination } from './messages.ts';

export const SOCKET_ADDRESS_BYTES = 28;

export const familyOf = (host: string) => (host.includes(':') ? AF_INET6 : AF_INET);

/** As `sockaddr_in` or `sockaddr_in6`. */
export function encodeAddress({ host, port }: Destination): Buffer {
  const bytes = Buffer.alloc(SOCKET_ADDRESS_BYTES);
  bytes.writeUInt16LE(familyOf(host), 0);
  bytes.writeUInt16BE(port, 2);
  bytes.set(ipaddr.parse(host).toByteArray(), familyOf(host) === AF_INET ? 4 : 8);
  return bytes;
}

/** Undefined for another family. The address that means "any" is given as loopback, where a connection to it goes. */
export function decodeAddress(bytes: Buffer): Destination | undefined {
  const family = bytes.readUInt16LE(0);
  if (family !== AF_INET && family !== AF_INET6) return undefined;
  const raw = family === AF_INET ? bytes.subarray(4, 8) : bytes.subarray(8, 24);
  const address = ipaddr.process(ipaddr.fromByteArray([...raw]).toString());
  const loopback = address.kind() === 'ipv4' ? '127.0.0.1' : '::1';
  return { host: raw.some(Boolean) ? address.toString() : loopback, port: bytes.readUInt16BE(2) };
}
