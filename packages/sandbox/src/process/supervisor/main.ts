/**
 * The supervisor: one process for each worker, which starts, measures and ends its jails. It is root in a user
 * namespace of its own, so it can make their networks and mounts with no privilege on the host.
 */
import { execFile } from 'node:child_process';
import type { Socket } from 'node:net';
import { promisify } from 'node:util';
import { prepareStages } from './file-system.ts';
import { watchTcp } from './held-calls.ts';
import type { Emit } from './jail-network.ts';
import { Jail } from './jail.ts';
import { closeRange } from './linux.ts';
import type { FromSupervisor, Request, ToSupervisor } from './messages.ts';

const LAST_DESCRIPTOR = 0xffffffff;
const CLOSE_ON_EXEC = 4;
const MOST_WAITING = 256;
const DROPPABLE_EVENTS = new Set(['connection', 'loopback_refused', 'listening', 'lookup']);

const [bubblewrap = '', user] = process.argv.slice(2);
const launcher = { bubblewrap, user: Number(user) };
const jails = new Map<number, Jail>();
const byNetwork = new Map<string, Jail>();
let hasLapsed = false;
let deadline: NodeJS.Timeout | undefined;

function send(message: FromSupervisor, socket?: Socket, onSent?: () => void): void {
  process.send?.(message, socket, {}, () => {
    socket?.destroy();
    onSent?.();
  });
}

/** All jails share the channel to the worker. A jail that floods it loses the events that its programs can trigger. */
function senderFor(jail: number): Emit {
  let waiting = 0;
  return (event, socket) => {
    if (waiting >= MOST_WAITING && DROPPABLE_EVENTS.has(event.type)) return void socket?.destroy();
    waiting++;
    send({ ...event, jail }, socket, () => waiting--);
  };
}

/** While the worker's leases may have expired, all jails are frozen and none starts. */
function setLapsed(isLapsed: boolean): void {
  hasLapsed = isLapsed;
  for (const jail of jails.values()) jail.setFrozen('lease', isLapsed);
}

function adopt(id: number, jail: Jail, emit: Emit): void {
  const { name } = jail.network.namespace;
  jails.set(id, jail);
  if (hasLapsed) jail.stop(0);
  byNetwork.set(name, jail);
  void jail.ended.then((code) => {
    jails.delete(id);
    if (byNetwork.get(name) === jail) byNetwork.delete(name);
    emit({ type: 'exit', code });
  });
}

async function handle(request: Request): Promise<Socket | void> {
  // `rm` works by descriptors, so it handles folders of any depth.
  if (request.type === 'remove') {
    await promisify(execFile)('rm', ['-rf', '--', request.path]);
    return;
  }
  if (request.type === 'keep_alive') {
    clearTimeout(deadline);
    deadline = setTimeout(setLapsed, request.ms, true);
    return setLapsed(false);
  }
  const id = request.jail;
  const jail = jails.get(id);
  switch (request.type) {
    case 'launch': {
      if (hasLapsed) throw new Error('its worker has lost touch with the database');
      const emit = senderFor(id);
      return await Jail.launch(launcher, id, request.spec, emit, (made) => adopt(id, made, emit));
    }
    case 'stop':
      return jail?.stop(request.graceMs);
    case 'freeze':
    case 'thaw':
      return jail?.setFrozen('idle', request.type === 'freeze');
    case 'check':
      return await jail?.watchdog.checkNow();
    case 'dial':
      return jail?.network.dial(request.to);
    case 'records':
      return jail?.network.dns.lookedUp(request.question, request.answers);
  }
}

// An ordinary exit would wait for the thread that is blocked in the kernel. The jails die with this process.
const die = () => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', die).on('uncaughtException', (error) => {
  console.error(error.message);
  die();
});

// Whatever started Berth may have left descriptors open, and no jail may inherit them.
closeRange(3, LAST_DESCRIPTOR, CLOSE_ON_EXEC);
prepareStages();
await watchTcp((namespace) => byNetwork.get(namespace)?.network);
process.on('message', (request: ToSupervisor) => {
  const { id } = request;
  handle(request).then(
    (socket) => send({ type: 'reply', id }, socket ?? undefined),
    (error: Error) => send({ type: 'reply', id, error: error.message }),
  );
});
send({ type: 'ready' });
