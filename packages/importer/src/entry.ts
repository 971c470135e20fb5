/** A value that a file does not hold, but takes from the environment or asks for. */
export interface Input {
  /** The environment variable that can supply it. */
  name: string;
  description?: string;
  fallback?: string;
  choices?: string[];
  isSecret?: boolean;
  isOptional?: boolean;
  /** The client asks each person for it. */
  isPersonal?: boolean;
}

export interface Package {
  type: 'npm' | 'pypi' | 'oci';
  name: string;
  version?: string;
  bin?: string;
}

/** Its texts may still hold placeholders and keys. */
export interface PackageLaunch {
  package: Package;
  /** The words of a group are left out together, if one is an optional input with no value. */
  args: (string | string[])[];
  env: Record<string, string>;
  envFiles?: string[];
  notes?: string[];
}

export interface RemoteLaunch {
  url: string;
  headers: Record<string, string>;
  notes?: string[];
}

export type Launch = PackageLaunch | RemoteLaunch;

/** One server of a file, in the same form whatever its dialect. */
export interface Entry {
  name: string;
  /** The folder whose section of the file it is in. */
  section?: string;
  /** By the id in `${input:id}`. */
  inputs: Map<string, Input>;
  /** Where the file turns some of its tools off. */
  tools?: { only?: string[]; except?: string[] };
  /** Its format says which values are keys, so the others need not be doubted. */
  declaresKeys?: boolean;
  /** Throws `CannotHost`. */
  launch(): Launch;
}

/** Why one entry is skipped. Like every message of this package, it repeats no value of the file. */
export class CannotHost extends Error {}

export class UnreadableFile extends Error {}

/** `apiKey`, `--api-key` and `x.api key` as the name of a variable. */
export const variableOf = (text: string) =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toUpperCase()
    .match(/[A-Z\d]+/g)
    ?.join('_')
    .slice(0, 80) ?? 'VALUE';

/** `name`, or the first of `name_2`, `name_3` and so on that is free. */
export function freeName(
  name: string,
  isTaken: (name: string) => boolean,
  numbered = (count: number) => `${name}_${count}`,
): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = numbered(count);
  return candidate;
}
