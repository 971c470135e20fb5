import { readSettings, type Settings, SetupError } from '@berth/contracts';
import { EXIT, messageOf } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { harmless, print, printJson } from '../terminal/output.ts';
import { failure, type Finding, type Findings, ok } from './finding.ts';
import { checkDataDirectory, checkNode, checkSandbox } from './host.ts';
import { checkAddresses, checkCluster } from './nodes.ts';
import { checkDatabase, checkTables } from './storage.ts';

const CHECKS: Record<string, (settings: Settings) => Findings> = {
  'data directory': checkDataDirectory,
  workerd: checkSandbox,
  database: checkDatabase,
  tables: checkTables,
  redis: checkCluster,
  'this node': checkAddresses,
};

/** A `SetupError` ends with its remedy. */
function failed(check: string, error: unknown): Finding {
  const message = messageOf(error);
  const [, detail, remedy] = (error instanceof SetupError && /^(.+\.) ([A-Z].+)$/.exec(message)) || [];
  return failure(check, detail ?? message, remedy ?? 'Put that right, and run this again.');
}

async function* examine(): Findings {
  yield checkNode();
  let settings: Settings;
  try {
    settings = readSettings(process.env);
  } catch (error) {
    yield failed('settings', error);
    return;
  }
  yield ok('settings', 'All are valid.');
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      yield* check(settings);
    } catch (error) {
      yield failed(name, error);
    }
  }
}

const lineOf = (status: string, check: string, text: string) =>
  harmless(`${status.padEnd(9)}${check.padEnd(16)}${text}`);

export async function doctor({ json }: JsonOption): Promise<void> {
  const findings: Finding[] = [];
  for await (const finding of examine()) {
    findings.push(finding);
    const { status, check, detail, remedy } = finding;
    if (!json) print(lineOf(status, check, detail), ...(remedy ? [lineOf('', '', remedy)] : []));
  }
  const isWell = findings.every(({ status }) => status !== 'failure');
  if (json) printJson({ ok: isWell, findings });
  if (!isWell) process.exitCode = EXIT.failed;
}
