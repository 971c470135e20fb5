import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import type { Place } from '@berth/e2e/support/platform';
import { signal } from './signals.ts';

export const NODES = ['gateway-1', 'gateway-2', 'worker-1', 'worker-2'] as const;
export type NodeName = (typeof NODES)[number];

export const RANGE = '10.77.0.0/16';
/** On the hub's loopback device. Each has an address of its own, so that a node can be cut off from just one. */
export const HUB = { outside: '10.77.0.1', postgres: '10.77.0.2', redis: '10.77.0.3' };

const subnetOf = (node: NodeName) => `10.77.${NODES.indexOf(node) + 1}`;
const addressOf = (node: NodeName) => `${subnetOf(node)}.2`;

const TIMED_OUT = 124;
const run = promisify(execFile);

async function ip(namespace: string, commands: string[]): Promise<void> {
  const running = run('ip', ['-n', namespace, '-batch', '-']);
  running.child.stdin?.end(commands.join('\n'));
  await running;
}

/** A namespace for each node, and a hub that routes between them. None has a route to the machine's own network. */
export class Network implements Disposable {
  readonly #made: string[] = [];

  constructor(readonly name = `berth-${randomBytes(4).toString('hex')}`) {}

  get hub(): string {
    return `/run/netns/${this.name}`;
  }

  placeOf(node: NodeName): Place {
    return { namespace: `${this.hub}-${node}`, address: addressOf(node) };
  }

  async create(): Promise<void> {
    await this.#add(this.name);
    execFileSync('nsenter', [`--net=${this.hub}`, 'sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward']);
    await ip(this.name, [
      ...Object.values(HUB).map((address) => `address add ${address}/32 dev lo`),
      // A cut must come before the rule that delivers to the hub's own addresses.
      'rule add pref 100 lookup local',
      'rule del pref 0',
    ]);
    for (const node of NODES) {
      const [own, router] = [`${this.name}-${node}`, `${subnetOf(node)}.1`];
      await this.#add(own);
      await ip(this.name, [
        `link add name ${node} type veth peer name hub netns ${own}`,
        `address add ${router}/24 dev ${node}`,
        `link set ${node} up`,
      ]);
      await ip(own, [
        `address add ${addressOf(node)}/24 dev hub`,
        'link set hub up',
        `route add ${RANGE} via ${router}`,
      ]);
    }
  }

  /** Drops the packets between the node and these addresses, both ways, until the result is disposed of. */
  async cut(node: NodeName, others: string[]): Promise<AsyncDisposable> {
    const own = addressOf(node);
    const ways = others.flatMap((other) => [`from ${own} to ${other}`, `from ${other} to ${own}`]);
    // With a priority of its own, a cut can overlap another node's on the same link.
    const rules = (verb: string) =>
      ways.map((way) => `rule ${verb} pref ${NODES.indexOf(node) + 1} ${way} blackhole`);
    await ip(this.name, rules('add'));
    return { [Symbol.asyncDispose]: () => ip(this.name, rules('del')) };
  }

  /** Whether a connection from the node's namespace gets no answer, not even a refusal. */
  isSilent(node: NodeName, url: string): Promise<boolean> {
    const { hostname, port } = new URL(url);
    const dial = ['timeout', '0.25', 'bash', '-c', `: < /dev/tcp/${hostname}/${port}`];
    return run('nsenter', [`--net=${this.placeOf(node).namespace}`, ...dial]).then(
      () => false,
      ({ code }: { code: unknown }) => code === TIMED_OUT,
    );
  }

  /** Also ends what still runs in the namespaces, all of which the campaign started. */
  [Symbol.dispose](): void {
    for (const namespace of this.#made.splice(0)) {
      const pids = execFileSync('ip', ['netns', 'pids', namespace], { encoding: 'utf8' }).match(/\d+/g) ?? [];
      for (const pid of pids) signal(Number(pid), 'SIGKILL');
      execFileSync('ip', ['netns', 'del', namespace]);
    }
  }

  async #add(namespace: string): Promise<void> {
    execFileSync('ip', ['netns', 'add', namespace]);
    this.#made.push(namespace);
    await ip(namespace, ['link set lo up']);
  }
}
