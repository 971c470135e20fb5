import { issuerOfKeyIn } from '@berth/gateway/key-shapes';
import type { ProjectApi } from '../api/client.ts';

type Values = Record<string, string>;

/** A deploy refuses a var that holds a provider's key. `overridden` is `--var`, which a secret would win over. */
export async function splitEnv(env: Values, overridden: Values): Promise<{ vars: Values; secrets: Values }> {
  const vars: [string, string][] = [];
  const secrets: [string, string][] = [];
  for (const [name, value] of Object.entries(env)) {
    if (Object.hasOwn(overridden, name)) continue;
    ((await issuerOfKeyIn(value, name)) ? secrets : vars).push([name, value]);
  }
  return { vars: Object.fromEntries(vars), secrets: Object.fromEntries(secrets) };
}

/** Keeps a private platform's secrets in step with .env. */
export class DevSecrets {
  readonly #stored = new Map<string, string>();

  constructor(private readonly operator: ProjectApi) {}

  async sync(wanted: Values): Promise<void> {
    for (const name of this.#stored.keys()) {
      if (Object.hasOwn(wanted, name)) continue;
      await this.operator.send('DELETE /v1/projects/:pid/secrets/:name', { name });
      this.#stored.delete(name);
    }
    for (const [name, value] of Object.entries(wanted)) {
      if (this.#stored.get(name) === value) continue;
      await this.operator.send('PUT /v1/projects/:pid/secrets/:name', {
        name,
        body: { value, note: 'From .env' },
      });
      this.#stored.set(name, value);
    }
  }
}
