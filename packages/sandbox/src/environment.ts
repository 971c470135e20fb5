import { isDeepStrictEqual } from 'node:util';
import type { Scrubber } from '@berth/scrubber';
import type { EgressPolicy } from './egress/policy.ts';

/** The variables, files and egress policy that a sandbox gets from its project. */
export interface Environment {
  /** The project's revision when this was read. */
  revision: number;
  /** With a placeholder for each sealed secret. */
  variables: Record<string, string>;
  /** A process's `config_files`, by path under its home. */
  files: Record<string, string>;
  secretNames: string[];
  /** Set if the server is to be told who is calling: its own URL, which such a statement names as its issuer. */
  callerIssuer?: string;
  scrubber: Scrubber;
  egress: EgressPolicy;
}

/** The variables that differ, with null for one that is gone. Undefined if more than the secrets differs. */
export function changesBetween(
  old: Environment,
  next: Environment,
): Record<string, string | null> | undefined {
  // Connections that are open would outlast a grant that has been withdrawn.
  if (old.egress.allow.join() !== next.egress.allow.join() || old.egress.ca !== next.egress.ca)
    return undefined;
  if (!isDeepStrictEqual(old.files, next.files)) return undefined;
  const [before, after] = [new Map(Object.entries(old.variables)), new Map(Object.entries(next.variables))];
  const changed = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
  return Object.fromEntries(changed.map((name) => [name, after.get(name) ?? null]));
}
