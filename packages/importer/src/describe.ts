import type { PlannedKey } from './key-names.ts';
import type { PlannedDeploy } from './plan.ts';

/** Without its arguments or its query: a key that was not recognised could be there. */
export function describeSource({
  package: source,
  remote,
}: Pick<PlannedDeploy['request'], 'package' | 'remote'>): string {
  if (!source) return remote?.url.replace(/\?.*/, '') ?? '';
  return `${source.type}:${source.name}${source.version ? ` ${source.version}` : ''}`;
}

export function describeKey(key: PlannedKey): string {
  const place = { env: '', headers: 'Header ', query: 'Parameter ' }[key.where] + key.name;
  const from = key.from ? `, from ${key.from}` : '';
  if ('connection' in key)
    return `${place}: each person's own, through the connection ${key.connection}, sent only to ${key.body.hosts.join(', ')}`;
  if (!key.body) return `${place}: the project's secret ${key.secret}`;
  const hosts = key.body.hosts?.join(', ');
  return `${place}${from}: the secret ${key.secret}, ${hosts ? `sealed to ${hosts}` : 'not sealed'}`;
}
