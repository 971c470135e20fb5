import { Guest } from './guest.ts';
import { Outbox } from './outbox.ts';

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
    const guest = new Guest(new Outbox((frame) => socket.send(frame)));
    socket.addEventListener('message', ({ data }) => void guest.receive(data as string));
    return new Response(null, { status: 101, webSocket: client } as ResponseInit);
  },
};
