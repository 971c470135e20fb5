import { readSettings, type Settings, SetupError } from '@berth/contracts';
import { messageOf } from '../errors.ts';
import { failure, type Finding, type Findings, ok } from './finding.ts';
import { checkDataDirectory, checkNode, checkSandbox } from './host.ts';
import { checkAddresses, checkCluster } from './nodes.ts';
import { checkProcesses } from './processes.ts';
import { checkDatabase, checkTables } from './storage.ts';

export type { Finding };

const CHECKS: Record<string, (settings: Settings) => Findings> = {
  'data directory': checkDataDirectory,
  workerd: checkSandbox,
  processes: checkProcesses,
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

export async function* examine(): Findings {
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
