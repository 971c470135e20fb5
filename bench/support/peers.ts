import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { eventually } from '@berth/db/testing';
import { freePort } from '@berth/e2e/support/platform';
import { inSession, modern, type Target } from './load.ts';
import { familyOf } from './usage.ts';

export interface Contender extends Target {
  name: string;
  /** Before each of its rounds. */
  prepare?(): Promise<unknown>;
  /** Every process whose CPU counts. */
  pids(): number[];
  /** Resolves when the work that these calls caused is done. */
  settled?(calls: number): Promise<void>;
}

export const contenderFile = (path: string) =>
  fileURLToPath(new URL(`../contenders/${path}`, import.meta.url));

/** The peers' own server, as an upload whose entry is `stdio.js`. */
export const SDK_ECHO = Object.fromEntries(
  ['stdio.js', 'echo-server.js'].map((name) => [name, readFileSync(contenderFile(name), 'utf8')]),
);

/** A server on loopback, in a process of its own. */
export async function startPeer(
  name: string,
  era: 'modern' | 'session',
  args: (port: string) => string[],
  running: AsyncDisposableStack,
): Promise<Contender> {
  const port = String(await freePort());
  const child = spawn(process.execPath, args(port), { stdio: ['ignore', 'ignore', 'inherit'] });
  running.defer(() => void child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}/mcp`;
  await eventually(() => fetch(url, { method: 'POST', body: '{"params":{"arguments":{}}}' }));
  const target = era === 'modern' ? modern(url) : await inSession(url);
  return { name, ...target, pids: () => familyOf(child.pid ?? 0) };
}

const MCP_PROXY = fileURLToPath(new URL('bin/mcp-proxy.mjs', import.meta.resolve('mcp-proxy')));

/** mcp-proxy, around a Node program that serves stdio. */
export const startProxyOf = (script: string, running: AsyncDisposableStack) =>
  startPeer(
    'mcp-proxy',
    'session',
    (port) => [MCP_PROXY, '--host', '127.0.0.1', '--port', port, '--', process.execPath, script],
    running,
  );
