import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { CLI, freePort, type Variables } from '../support/platform.ts';

async function findingsOf(terminal: Terminal, env: Variables = {}): Promise<Record<string, unknown>> {
  Object.assign(terminal.env, { BERTH_PORT: String(await freePort()), XDG_CACHE_HOME: terminal.tmp }, env);
  const { findings } = (await terminal.start(process.execPath, [CLI, 'doctor', '--json']).ended).json;
  return Object.fromEntries(findings.map((finding: { check: string }) => [finding.check, finding]));
}

const warning = (detail: string, remedy: string) => ({
  status: 'warning',
  detail: expect.stringContaining(detail),
  remedy: expect.stringContaining(remedy),
});

test('doctor runs a process, and leaves nothing behind', async () => {
  await using terminal = new Terminal();
  expect(await findingsOf(terminal)).toMatchObject({ processes: { status: 'ok' }, npm: { status: 'ok' } });
  expect(readdirSync(terminal.cwd)).toEqual([]);
});

test('doctor names a folder of files that cannot hold volumes', async () => {
  await using terminal = new Terminal({ taken: '' });
  expect(await findingsOf(terminal, { BERTH_FILES_DIR: join(terminal.cwd, 'taken') })).toMatchObject({
    processes: warning('taken', 'BERTH_FILES_DIR'),
  });
});

test('on a bare host, doctor says what processes and Python servers lack', async () => {
  await using terminal = new Terminal();
  expect(await findingsOf(terminal, { PATH: terminal.cwd })).toMatchObject({
    processes: warning('None can run', 'Install bubblewrap'),
    python: warning('uv and Python', 'micromamba'),
  });
});

test('doctor says what micromamba would get, and does not run it', async () => {
  await using terminal = new Terminal();
  writeFileSync(join(terminal.cwd, 'micromamba'), '#!/bin/sh\n: > ran', { mode: 0o755 });
  expect(await findingsOf(terminal, { PATH: terminal.cwd })).toMatchObject({
    python: { status: 'ok', detail: expect.stringMatching(/uv and Python .* with micromamba/) },
  });
  expect(readdirSync(terminal.cwd)).toEqual(['micromamba']);
});
