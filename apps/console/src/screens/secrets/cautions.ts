import type { Secret } from '@berth/contracts';

interface Change {
  hosts: string[];
  /** The secret that has this name now. */
  existing: Secret | undefined;
  isShared: boolean;
  keepsValue?: boolean;
}

/** What a person should know before saving, since the proposal may be an agent's. */
export function cautionsFor({ hosts, existing, isShared, keepsValue }: Change): string[] {
  const before = existing?.hosts;
  const added = hosts.filter((host) => before && !before.includes(host.toLowerCase()));
  const wildcards = hosts.filter((host) => host.includes('*.'));
  const overrides = existing?.source === 'shared' && !isShared;
  return [
    existing &&
      !keepsValue &&
      (overrides
        ? `In this project, this takes the place of the shared secret ${existing.name}.`
        : `This replaces the existing secret ${existing.name}. Its old value cannot be recovered.`),
    before && hosts.length === 0 && `It is sealed to ${before.join(', ')} now. This removes the seal.`,
    before && added.length > 0 && `It is sealed to ${before.join(', ')} now. This adds ${added.join(', ')}.`,
    wildcards.length > 0 && `Every host that matches ${wildcards.join(', ')} can get the value.`,
    hosts.length === 0 && 'It is not sealed: whoever can deploy, an agent included, can read the value.',
  ].filter((caution) => typeof caution === 'string');
}
