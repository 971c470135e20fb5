/** What passes between a worker and its supervisor, over Node's IPC channel. A jail is one confined tree of processes. */
import type { Answer } from 'dns-packet';

/** `source` is never changed. What the jail writes there goes to `changes`. */
export interface Overlay {
  type: 'overlay';
  source: string;
  changes: string;
  work: string;
  /** Where the disk of `changes` cannot hold an overlay, only these folders of `source` can be written to. */
  ownFolders: string[];
}

/** One part of a jail's file system. They are applied in order, and `path` is as the jail sees it. */
export type Mount = { path: string } & (
  | { type: 'read-only'; source: string }
  | { type: 'writable'; source: string }
  | Overlay
  /** Read-only to the jail, but the supervisor can create mount points in it. */
  | { type: 'fixed'; source: string }
  /** A read-only file that is only ever in memory. A script may be run. */
  | { type: 'text'; text: string }
  /** With `ifAbsent`, whatever is there already stays. */
  | { type: 'link'; to: string; ifAbsent?: boolean }
  /** Hides what an earlier mount has there. */
  | { type: 'empty' }
);

export interface JailLimits {
  memoryBytes: number;
  /** Of all its processes together. */
  threads: number;
  /** What the `measured` folder may hold. */
  diskBytes: number;
  /** The folder may not grow while its disk has less than this free. */
  diskReserveBytes: number;
}

export interface JailSpec {
  mounts: Mount[];
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** The host folder whose size counts as the jail's disk usage. The jail can write to disk only there. */
  measured: string;
  limits: JailLimits;
  /** A connection to loopback leaves the jail if it matches either list, and nothing in the jail listens there. */
  loopback: { ranges: string[]; ports: number[] };
}

export type Resource = 'memory' | 'threads' | 'disk' | 'disk_reserve';

export interface JailUsage {
  cpuMs: number;
  memoryBytes: number;
  /** Undefined until the folder has been measured. */
  diskBytes: number | undefined;
}

/** Where a program wants to connect: the name that it looked up, or else the address. */
export interface Destination {
  host: string;
  port: number;
}

export type Request =
  | { type: 'launch'; jail: number; spec: JailSpec }
  /** With `graceMs`, the program is asked to end first. */
  | { type: 'stop'; jail: number; graceMs: number }
  | { type: 'freeze' | 'thaw'; jail: number }
  /** Is answered after the limits have been checked afresh. */
  | { type: 'check'; jail: number }
  /** Is answered with a socket that is connected to a port inside the jail. */
  | { type: 'dial'; jail: number; to: Destination }
  | { type: 'records'; jail: number; question: number; answers: Answer[] }
  /** Removes a folder, whatever modes a jail has given to its contents. */
  | { type: 'remove'; path: string }
  /** Every jail is frozen unless this comes again within `ms`, and stays so until it does. */
  | { type: 'keep_alive'; ms: number };

export type JailEvent =
  /** These two come with a socket. `stdio` is the program's input and output. */
  | { type: 'stdio' | 'stderr' }
  /** Comes with the accepted socket. */
  | { type: 'connection'; to: Destination }
  | { type: 'loopback_refused'; to: Destination }
  | { type: 'lookup'; question: number; name: string; record: 'SRV' | 'TXT' }
  | { type: 'listening'; at: Destination }
  | { type: 'usage'; usage: JailUsage }
  /** The jail is being killed. */
  | { type: 'exceeded'; resource: Resource }
  /** All of its processes are gone. */
  | { type: 'exit'; code: number };

export type ToSupervisor = Request & { id: number };

export type FromSupervisor =
  | { type: 'ready' }
  | { type: 'reply'; id: number; error?: string }
  | (JailEvent & { jail: number });

/** Where a jail's programs find the supervisor's DNS server. */
export const NAME_SERVER = '127.0.0.53';
/** The user and group that a jail's programs seem to run as. */
export const JAIL_USER = 1000;
/** The jails' real user when Berth is root, because the kernel exempts root from its process limit. */
export const USER_UNDER_ROOT = 65_532;
