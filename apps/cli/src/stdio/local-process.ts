import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { CliError } from '../errors.ts';
import { isFile, onlySourceFile } from '../project/entry.ts';
import { readEnvFile } from '../project/env-file.ts';
import {
  findEntry,
  nameOf,
  noEntry,
  openLocalProject,
  readConfig,
  rootOf,
} from '../project/local-project.ts';
import { printList, warn } from '../terminal/output.ts';
import type { Job, LocalServer, Report } from './local/job.ts';

export interface LocalOptions {
  dir: string;
}

/** Where Rudder's layout registers its `Mcp.local` servers. */
const CONSOLE_ROUTES = 'routes/console.ts';

function locate(path: string) {
  if (isFile(path)) {
    const { entry, ...project } = openLocalProject(path);
    return { ...project, entries: [entry] };
  }
  const root = rootOf(path);
  const config = readConfig(root);
  const entries = [findEntry(root, config) ?? onlySourceFile(root), CONSOLE_ROUTES].filter(
    (entry): entry is string => entry !== undefined && isFile(join(root, entry)),
  );
  if (entries.length === 0) throw noEntry(root);
  return { root, config, name: nameOf(root), entries };
}

/**
 * The project's code runs in a child whose standard output is our standard error. Nothing that it or its
 * own children print can then reach the protocol, which travels on a socket beside them.
 */
async function runLocally(path: string, task: Job['task']): Promise<LocalServer[]> {
  const { root, entries, name, config } = locate(path);
  const { vars, warnings } = readEnvFile(root);
  warnings.forEach(warn);
  const job: Job = { root, entries, name: config.slug ?? name, args: config.args ?? [], task };
  const child = fork(new URL('./local/main.js', import.meta.url), [JSON.stringify(job)], {
    cwd: root,
    env: { ...config.vars, ...vars, ...process.env },
    execArgv: ['--enable-source-maps'],
    stdio: ['ignore', 2, 2, 'pipe', 'ipc'],
  });
  let report: Report | undefined;
  child.on('message', (message: Report) => (report = message));
  if (task.kind === 'serve') {
    // Writing fails once the child has ended, and its exit says why.
    const protocol = (child.stdio[3] as Socket).on('error', () => {});
    process.stdin.pipe(protocol).pipe(process.stdout);
  }

  const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
  process.stdin.destroy();
  if (report && 'failure' in report) throw new CliError(report.failure, report.code);
  if (code !== 0 || !report) {
    throw new CliError(
      `The project's code ended its process (${signal ?? `exit code ${code}`}).`,
      'server_ended',
    );
  }
  return report.servers;
}

export async function serveLocal(key: string | undefined, { dir }: LocalOptions): Promise<void> {
  await runLocally(dir, { kind: 'serve', key });
}

export async function listLocal(options: LocalOptions & { json?: boolean }): Promise<void> {
  const servers = await runLocally(options.dir, { kind: 'list' });
  printList(options, servers, 'The project neither default-exports a kit server nor registers one.', {
    KEY: ({ key }) => key,
    VIA: ({ via }) => via,
    NAME: ({ name }) => name,
    TOOLS: ({ tools }) => tools.join(', '),
    RESOURCES: ({ resources }) => resources.length,
    PROMPTS: ({ prompts }) => prompts.length,
  });
}
