import type { Secret, SetSharedSecret } from '@berth/contracts';
import { CliError } from '../errors.ts';
import type { SecretOptions } from './secrets.ts';

export interface SetOptions extends SecretOptions {
  host?: string[];
  header?: string;
  parameter?: string;
  unsealed?: boolean;
  note?: string;
  onlyProject?: string[];
  allProjects?: boolean;
}

/** The API replaces all of a secret, so without this a new value would unseal it. */
export function settingsFor(flags: SetOptions, existing: Secret | undefined): Omit<SetSharedSecret, 'value'> {
  if (!flags.shared && (flags.onlyProject ?? flags.allProjects))
    throw new CliError('--only-project and --all-projects are for a shared secret. Add --shared.');
  const kept = flags.unsealed ? undefined : existing;
  const hosts = flags.host ?? kept?.hosts;
  // Together they say where the value goes, so giving either replaces both.
  const isMoved = (flags.header ?? flags.parameter) !== undefined;
  if (isMoved && !hosts) throw new CliError('--header and --parameter need --host, which seals the secret.');
  const place = isMoved ? flags : kept;
  return {
    hosts,
    header: place?.header,
    parameter: place?.parameter,
    note: flags.note ?? existing?.note,
    projects: flags.allProjects ? undefined : (flags.onlyProject ?? existing?.projects),
  };
}
