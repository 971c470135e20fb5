import { MODULES } from '@berth/contracts/wire-names';
import { loadFunction } from './functions.ts';
import { installGlobals } from './globals/install.ts';
import { Guest, type Loader } from './guest.ts';
import { setUpProgram } from './node/program.ts';
import { Outbox } from './outbox.ts';
import type { Bundle } from './servers/hosted-server.ts';
import { loadServer } from './servers/load-server.ts';
import { markTurn } from './turns.ts';

const loadBundle: Loader = async ({ kind, slug, limits }, host, onExit) => {
  installGlobals();
  markTurn(0);
  const bundle = (await import(MODULES.server)) as Bundle;
  setUpProgram(bundle.facts, onExit);
  return await (kind === 'function' ? loadFunction(bundle, host) : loadServer(bundle, slug, host, limits));
};

let linked = false;

/**
 * The worker opens one WebSocket, and everything happens inside that request: an I/O object cannot
 * cross requests, and tenants' modules keep timers and connections between calls.
 */
export default {
  fetch(): Response {
    if (linked) return new Response(null, { status: 409 });
    linked = true;

    const { 0: client, 1: socket } = new WebSocketPair();
    socket.accept();
    const guest = new Guest(new Outbox((frame) => socket.send(frame)), loadBundle);
    socket.addEventListener('message', ({ data }) => void guest.receive(data as string));
    return new Response(null, { status: 101, webSocket: client } as ResponseInit);
  },
};
