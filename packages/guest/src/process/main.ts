/** The guest of a kit server that runs as a process: `node berth-process.js <entry> [args]`. */
import { Socket } from 'node:net';
import { scheduler } from 'node:timers/promises';
import type { JsonObject } from '@berth/mcp/runtime';
import { captureConsole } from '../globals/console.ts';
import { Guest, type Loader } from '../guest.ts';
// oxlint-disable-next-line import/no-unassigned-import
import '../older-zod.ts';
import { Outbox } from '../outbox.ts';
import { currentRecording } from '../recording.ts';
import { kitServer } from '../servers/kit-server.ts';
import { writeNoLines } from '../turns.ts';
import { lendModules } from './lent-modules.ts';
import { tagTableRequests } from './table-requests.ts';

/** The worker's link. Standard input and output are left to the server and the programs that it starts. */
const link = new Socket({ fd: 3 });

/** Holds nothing back, so a log line outlasts a crash that follows it. */
class EagerOutbox extends Outbox {
  override sendJson(json: string): void {
    this.sendFrame(`[${json}]`);
  }
}

const loadEntry: Loader = async ({ slug }, host) => {
  captureConsole();
  tagTableRequests(host.env.BERTH_URL);
  lendModules();
  // As in an isolate, one call's stray failure does not end the others.
  const record = (thrown: unknown) => currentRecording().exception(thrown);
  process.on('unhandledRejection', record).on('uncaughtException', record);
  process.argv.splice(1, 1);
  return kitServer((await import(process.argv[1] as string)) as JsonObject, slug, host);
};

writeNoLines();
Object.assign(globalThis, { scheduler });
const guest = new Guest(new EagerOutbox((frame) => link.write(`${frame}\n`)), loadEntry);
let unfinished = '';
link.setEncoding('utf8').on('data', (text: string) => {
  // Not with readline, which also splits at U+2028.
  const frames = text.split('\n');
  frames[0] = unfinished + frames[0];
  unfinished = frames.pop() as string;
  for (const frame of frames) void guest.receive(frame);
});
link.on('error', () => {}).on('close', () => process.exit());
