import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { sparesOf, workerdsOf } from '@berth/e2e/support/processes';
import { Berth, type Deployed, echoServer } from '../support/berth.ts';
import { callOnce, modern } from '../support/load.ts';
import { contenderFile, SDK_ECHO } from '../support/peers.ts';
import { atMost, inTurns, median, rounded } from '../support/report.ts';

const ROUNDS = 15;
/** For a spare process to load, or to be seen to have ended. */
const SETTLE_MS = 200;

async function underNode(): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, [contenderFile('stdio.js')], { stdio: ['pipe', 'pipe', 'inherit'] });
  const params = { name: 'echo', arguments: { text: 'hello' }, _meta: modern('').meta };
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const ms = performance.now() - start;
  child.kill('SIGKILL');
  if (!String(line).includes('"text":"hello"')) throw new Error(`A wrong reply on stdio: ${line}`);
  return ms;
}

/** The first call to a sleeping server, against starting it under Node and calling it on stdio. */
export default async function coldStart(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('embedded', running);
  const { pid } = berth.gateway;
  const asleep =
    (server: Deployed, hasSpare = true) =>
    async () => {
      if (!hasSpare) for (const spare of sparesOf(pid)) process.kill(spare.pid, 'SIGKILL');
      await sleep(SETTLE_MS);
      const ms = await callOnce(server);
      await server.tenant.api('POST', '/servers/app/restart');
      await eventually(() => {
        if (workerdsOf(pid).length > 0 || sparesOf(pid).length !== 1)
          throw new Error('The server did not go to sleep.');
      });
      await sleep(SETTLE_MS);
      return ms;
    };
  const ofTheSdk = await berth.deploy(SDK_ECHO, { entry: 'stdio.js' });
  const starts = [
    underNode,
    asleep(ofTheSdk),
    asleep(ofTheSdk, false),
    asleep(await berth.deploy(echoServer())),
  ];
  const [node = 0, sdk = 0, unprepared = 0, kit = 0] = Array.from(
    (await inTurns(starts, ROUNDS, (start) => start())).values(),
    median,
  );
  console.table({
    'The SDK server under Node, on stdio': { ms: rounded(node) },
    'The same on Berth': { ms: rounded(sdk) },
    "The same without the worker's spare process": { ms: rounded(unprepared) },
    'A kit server on Berth': { ms: rounded(kit) },
  });
  atMost("First call, of Node's start", sdk / node, 0.5);
}
