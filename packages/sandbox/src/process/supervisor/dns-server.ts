import { createSocket, type RemoteInfo } from 'node:dgram';
import { type Answer, decode, encode, type Packet, RECURSION_AVAILABLE, RECURSION_DESIRED } from 'dns-packet';
import { LRUCache } from 'lru-cache';
import { AF_INET, bind, SOCK_DGRAM } from './linux.ts';
import { type JailEvent, NAME_SERVER } from './messages.ts';
import type { NetworkNamespace } from './network-namespace.ts';
import { encodeAddress } from './socket-address.ts';

/** Servers with SSRF protection refuse private addresses, so these addresses look public. No public host has one. */
const ADDRESS_PREFIX = '11.254';
const MOST_NAMES = 4096;
const MOST_QUESTIONS = 32;
const TTL_SECONDS = 60;

/** A jail's DNS server. It gives each name an address of its own, so that a connection shows which name was meant. */
export class DnsServer {
  readonly #socket = createSocket('udp4');
  readonly #addresses = new Map<string, string>();
  readonly #names = new LRUCache<string, string>({
    max: MOST_NAMES,
    dispose: (name) => this.#addresses.delete(name),
  });
  /** The questions that the worker is looking up. */
  readonly #questions = new LRUCache<number, (answers: Answer[]) => void>({ max: MOST_QUESTIONS });
  #count = 0;

  constructor(
    network: NetworkNamespace,
    private readonly emit: (event: JailEvent) => void,
  ) {
    const fd = network.socket(AF_INET, SOCK_DGRAM);
    const address = encodeAddress({ host: NAME_SERVER, port: 53 });
    bind(fd, address, address.length);
    this.#socket.on('error', () => {}).bind({ fd });
    this.#socket.on('message', (bytes, from) => {
      try {
        this.#answer(decode(bytes), from);
      } catch {
        // It is not a DNS query.
      }
    });
  }

  nameOf(address: string): string | undefined {
    return this.#names.get(address);
  }

  lookedUp(question: number, answers: Answer[]): void {
    this.#questions.get(question)?.(answers);
    this.#questions.delete(question);
  }

  close(): void {
    this.#socket.close();
  }

  #answer({ id, questions = [] }: Packet, { address, port }: RemoteInfo): void {
    const flags = RECURSION_DESIRED | RECURSION_AVAILABLE;
    const reply = (answers: Answer[]) =>
      this.#socket.send(encode({ type: 'response', id, flags, questions, answers }), port, address);
    const [{ name, type } = { name: '', type: undefined }] = questions;
    if (type === 'A')
      return reply([{ type, name, ttl: TTL_SECONDS, data: this.#addressOf(name.toLowerCase()) }]);
    if (type !== 'SRV' && type !== 'TXT') return reply([]);
    this.#questions.set(++this.#count, reply);
    this.emit({ type: 'lookup', question: this.#count, name, record: type });
  }

  #addressOf(name: string): string {
    let address = this.#addresses.get(name);
    while (!address || (this.#names.get(address) ?? name) !== name) {
      this.#count++;
      address = `${ADDRESS_PREFIX}.${(this.#count >> 7) & 255}.${(this.#count & 127) + 1}`;
    }
    this.#names.set(address, name);
    this.#addresses.set(name, address);
    return address;
  }
}
