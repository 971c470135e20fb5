import { CannotHost, type Entry, type Input, type Package } from './entry.ts';
import type { Sealing } from './known-hosts.ts';
import { isLocalAddress } from './local-things.ts';
import type { Filled, Placeholders } from './placeholders.ts';

/** A value that must not be stored with the server's settings. */
export interface Key {
  where: 'env' | 'headers' | 'query';
  /** Of the variable, header or parameter. */
  name: string;
  /** The word before it in a header. */
  scheme?: string;
  /** Undefined while an input is missing. */
  value?: string;
  /** The input that is all of its value, if one is. */
  input?: Input;
  missing: Input[];
  sealing?: Sealing;
  isPersonal: boolean;
  /** A header or parameter that is probably the same for everyone, and so is never a connection. */
  isSetting?: boolean;
}

/** An entry with its keys taken out, and no names chosen yet. */
export interface Draft {
  source: { package: Package & { args?: string[] } } | { url: string };
  vars: Record<string, string>;
  keys: Key[];
  outboundHosts?: string[];
  /** Of its plain settings. */
  missing: Input[];
  notes: string[];
}

export interface ImportContext {
  placeholders: Placeholders;
  /** Berth runs on the user's own machine, so `localhost` means the same to both. */
  isBerthLocal: boolean;
  declaresKeys: Entry['declaresKeys'];
  readEnvFile?: (path: string) => Record<string, string> | undefined;
}

export function keyOf(where: Key['where'], name: string, { text, missing, inputs, isPersonal }: Filled): Key {
  const [first] = missing;
  return {
    where,
    name,
    missing,
    isPersonal,
    value: first ? undefined : text,
    input: first ? (text === `\${${first.name}}` ? first : undefined) : inputs[0],
  };
}

export const isLeftOut = ({ missing }: Filled) => missing.some(({ isOptional }) => isOptional);

/** Returns the note for an address of the user's machine, where it can be hosted at all. */
export function checkAddress(place: string, text: string, { isBerthLocal }: ImportContext): string[] {
  if (!isLocalAddress(text)) return [];
  if (!isBerthLocal)
    throw new CannotHost(`${place} is an address on your machine, which Berth cannot reach.`);
  return [`${place} is an address on this machine. The operator must grant the project egress to it.`];
}
