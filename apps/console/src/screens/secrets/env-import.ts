import type { Secret, SetSecret } from '@berth/contracts';
import { isSecretName } from './secret-name.ts';

export interface SecretChange {
  name: string;
  effect: 'New' | 'Replaces' | 'Overrides the shared one';
  body: SetSecret;
}

/** A `.env` says nothing of hosts, so an existing secret's are kept: a new value must not unseal a secret. */
export function planImport(vars: Record<string, string>, secrets: Secret[]) {
  const changes: SecretChange[] = [];
  const skipped: string[] = [];
  for (const [name, value] of Object.entries(vars)) {
    if (!isSecretName(name)) skipped.push(`Skipped ${name.slice(0, 20)}…: its name is too long.`);
    else if (value === '') skipped.push(`Skipped ${name}: it has no value.`);
    else {
      const existing = secrets.find((secret) => secret.name === name);
      const { note, hosts, header, parameter } = existing ?? {};
      const effect = !existing
        ? 'New'
        : existing.source === 'project'
          ? 'Replaces'
          : 'Overrides the shared one';
      changes.push({ name, effect, body: { value, note, hosts, header, parameter } });
    }
  }
  return { changes, skipped };
}
