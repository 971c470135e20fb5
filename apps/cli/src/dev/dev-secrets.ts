import { providerOfKey } from '@berth/contracts';
import type { ProjectApi } from '../api/project-api.ts';

type Values = Record<string, string>;

/** A deploy refuses a var that holds a provider's key. `overridden` is `--var`, which a secret would win over. */
export function splitEnv(env: Values, overridden: Values): { vars: Values; secrets: Values } {
  const entries = Object.entries(env).filter(([name]) => !Object.hasOwn(overridden, name));
  const { vars = [], secrets = [] } = Object.groupBy(entries, ([, value]) =>
    providerOfKey(value) ? 'secrets' : 'vars',
  );
  return { vars: Object.fromEntries(vars), secrets: Object.fromEntries(secrets) };
}

/** Keeps a private platform's secrets in step with .env. */
export class DevSecrets {
  readonly #stored = new Map<string, string>();

  constructor(private readonly operator: ProjectApi) {}

  async become(wanted: Values): Promise<void> {
    for (const name of this.#stored.keys()) {
      if (Object.hasOwn(wanted, name)) continue;
      await this.operator.deleteSecret(name);
      this.#stored.delete(name);
    }
    for (const [name, value] of Object.entries(wanted)) {
      if (this.#stored.get(name) === value) continue;
      await this.operator.setSecret(name, { value, note: 'From .env' });
      this.#stored.set(name, value);
    }
  }
}
