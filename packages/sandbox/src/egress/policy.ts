import type { IncomingMessage } from 'node:http';
import type { DataAnswer, EgressGrant, SpanParent } from '@berth/contracts';
import type { Seal } from './seals.ts';

/** Where a sandbox's requests may go, and what is put into them on the way. */
export interface EgressPolicy extends EgressGrant {
  /** If set, no other host may be reached. */
  hosts: string[] | undefined;
  /** Says why a host that is not among `hosts` is refused, where `outbound_hosts` is not the reason. */
  explainRefusal?(host: string): string;
  seals: Seal[];
  /** Those of the sandbox's one caller. The caller is fixed at start, so the sandbox's code cannot choose another. */
  credentials?: CallerCredentials;
  /** A signed statement of who that caller is, for one origin. */
  identify?(audience: string): Promise<string>;
  /** Authorization headers that the proxy adds to reads, by the prefix of the URL. The sandbox never sees them. */
  logins?: Map<string, string>;
  /** Undefined for a sandbox that may not use its project's tables. */
  tables?: TablesAccess;
  onReached?(url: URL): void;
}

export interface CallerCredentials {
  /** Undefined unless the caller has one that may go to this URL. */
  valueFor(connection: string, url: URL): Promise<string | undefined>;
  /** The service answered 401 to this credential. Unless `isFinal`, it is refreshed if possible. */
  refused(connection: string, value: string, isFinal: boolean): Promise<void>;
  /** Calls back if the caller disconnects their account. Returns a function that stops watching. */
  watch(connection: string, onGone: () => void): () => void;
}

export interface TablesAccess {
  /** `BERTH_URL`. The worker answers requests under it, so its address need not be one that code may reach. */
  url: string;
  /** `mayWait` says whether the request is from a task that is still running, and so can wait out an outage. */
  answer(
    request: IncomingMessage,
    parent: SpanParent | undefined,
    mayWait: () => boolean,
  ): Promise<DataAnswer>;
}
