import { Quotas } from '@berth/contracts';
import { openTenant } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { print, printJson, sizeOf, table } from '../terminal/output.ts';
import { suggestion } from '../terminal/suggestion.ts';

const NAMES = Quotas.keyof().options;
/** As the limits count them. */
const UNITS: Record<string, number> = { KB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30 };

function amountOf(name: keyof Quotas, text: string): number | undefined {
  if (text === 'none') return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const isSize = name === 'storage_bytes';
  const [, count, unit = ''] = /^(\d{1,6}(?:\.\d+)?) ?([KMG]B)$/.exec(text.toUpperCase()) ?? [];
  if (isSize && UNITS[unit]) return Math.round(Number(count) * UNITS[unit]);
  throw new CliError(`${name} takes a whole number${isSize ? ', a size such as 500MB,' : ''} or "none".`);
}

/** A quota that is to be lifted is there, and undefined. */
export function quotaChanges(pairs: string[]): Quotas {
  const changes: Quotas = {};
  for (const pair of pairs) {
    const [given = '', ...value] = pair.split('=');
    const name = NAMES.find((known) => known === given.replaceAll('-', '_'));
    if (!name) throw new CliError(`There is no quota "${given}". ${suggestion(given, NAMES)}`);
    changes[name] = amountOf(name, value.join('='));
  }
  return changes;
}

export async function quotas(tenant: string, pairs: string[], { json }: JsonOption): Promise<void> {
  const changes = quotaChanges(pairs);
  const { api } = await openTenant({ tenant });
  let found = await api.send('GET /v1/tenants/:tid/quotas');
  // The API replaces them all.
  if (pairs.length > 0)
    found = await api.send('PUT /v1/tenants/:tid/quotas', { body: { ...found.quotas, ...changes } });
  if (json) return printJson(found);
  const usage: Quotas = found.usage;
  const rows = NAMES.map((name) => [name, String(found.quotas[name] ?? 'none'), String(usage[name] ?? '')]);
  const { most, ...parts } = found.storage;
  const used = Object.entries(parts).map(([name, bytes]) => `${name} ${sizeOf(bytes)}`);
  print(table([['NAME', 'QUOTA', 'USED'], ...rows]), '', `Storage, of ${sizeOf(most)}: ${used.join(', ')}.`);
}
