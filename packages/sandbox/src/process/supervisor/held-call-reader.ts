/** A thread that passes held system calls to the main thread. The main thread's own calls are held too, and are released here. */
import { parentPort } from 'node:worker_threads';
import { release, take } from './held-call-queue.ts';

parentPort?.once('message', (queue: number) => {
  for (;;) {
    const call = take(queue);
    if (call.thread === process.pid) release(queue, call);
    else parentPort?.postMessage(call);
  }
});
