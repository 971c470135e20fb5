import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { passedScenarios, scoredScenarios } from '../support/conformance.ts';
import { CLI, cleanEnvironment, ROOT } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

const run = promisify(execFile);

let url: string;
beforeAll(async () => {
  const { site, token } = await newTenant();
  const env = { ...cleanEnvironment(), BERTH_API_URL: site.url, BERTH_TOKEN: token };
  const { stdout } = await run(
    process.execPath,
    [CLI, 'deploy', join(ROOT, 'examples/conformance'), '--json'],
    { env },
  );
  url = JSON.parse(stdout).data[0].url;
});

test.each([
  ['2026-07-28', 37, 9],
  ['2025-11-25', 30, 0],
])(
  'examples/conformance passes the %s suite: %i scored scenarios, and %i of Tasks',
  async (revision, scored, tasks) => {
    const required = scoredScenarios(revision);
    const { passed, problems } = await passedScenarios(url, revision);
    // This one is not scored, and wants `$schema` in a tool's schema, which the kit leaves out for older clients.
    expect(problems.filter((problem) => !problem.startsWith('json-schema-2020-12:'))).toEqual([]);
    expect(required.filter((name) => passed.includes(name))).toHaveLength(scored);
    expect(passed.filter((name) => name.startsWith('tasks-'))).toHaveLength(tasks);
  },
  180_000,
);
