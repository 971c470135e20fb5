import { RemoteDefinitions } from '@berth/contracts';
import { connectionsOf } from '@berth/server-model';
import type { LiveServer } from './live-project.ts';

const withItemsOnLines = (value: unknown) =>
  Array.isArray(value) && value.length > 0
    ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
    : JSON.stringify(value);

/**
 * What is pinned of a remote server that answers only those with an account, so that it deploys without one.
 * It is JSON text, since the file's YAML would turn a schema's large numbers into strings.
 */
export function definitionsOf({ settings, manifest }: LiveServer): string | undefined {
  if (!settings.remote || connectionsOf(settings).length === 0) return undefined;
  const fields = Object.keys(RemoteDefinitions.shape)
    .filter((name) => manifest[name] !== undefined)
    .map((name) => `  "${name}": ${withItemsOnLines(manifest[name])}`);
  return `{\n${fields.join(',\n')}\n}\n`;
}
