export { startProbeServer } from './probe-server.ts';
export { startWorker, type Worker } from './worker.ts';
