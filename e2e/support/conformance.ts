import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { PACKAGES } from './projects.ts';

const SUITE = join(PACKAGES, '@modelcontextprotocol/conformance');
const run = promisify(execFile);

export const scoredScenarios = (revision: string): string[] =>
  parse(readFileSync(join(SUITE, `requirements/${revision}.yaml`), 'utf8')).server;

/** The scenarios in which some check succeeded, and none failed or warned. */
export async function passedScenarios(
  url: string,
  revision: string,
): Promise<{ passed: string[]; problems: string[] }> {
  await using output = await mkdtempDisposable(join(tmpdir(), 'berth-conformance-'));
  const args = ['server', '--url', url, '--requirements', revision, '--output-dir', output.path];
  // Its checks say more than its exit code does.
  await run(process.execPath, [join(SUITE, 'dist/index.js'), ...args], { maxBuffer: 2 ** 26 }).catch(
    () => {},
  );
  const results = globSync('*/checks.json', { cwd: output.path }).map((file) => ({
    name: /^server-(.*)-\d{4}-\d\d-\d\dT/.exec(file)![1]!,
    checks: JSON.parse(readFileSync(join(output.path, file), 'utf8')) as {
      status: string;
      errorMessage?: string;
    }[],
  }));
  const isProblem = ({ status }: { status: string }) => status === 'FAILURE' || status === 'WARNING';
  return {
    passed: results
      .filter(({ checks }) => checks.some(({ status }) => status === 'SUCCESS') && !checks.some(isProblem))
      .map(({ name }) => name),
    problems: results.flatMap(({ name, checks }) =>
      checks.filter(isProblem).map(({ errorMessage }) => `${name}: ${errorMessage}`),
    ),
  };
}
