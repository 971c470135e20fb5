import type { IncomingMessage } from 'node:http';
import type { DataAnswer, EgressGrant, Scrubber, SpanParent } from '@berth/contracts';
import type { Seal } from './egress/seals.ts';

/** Where a sandbox's requests may go, and what is put into them on the way. */
export interface EgressPolicy extends EgressGrant {
  /** If set, no other host may be reached. */
  hosts: string[] | undefined;
  seals: Seal[];
  /** `BERTH_URL`. The worker answers requests under it, so its address need not be one that code may reach. */
  dataUrl: string;
  answerData(request: IncomingMessage, parent: SpanParent | undefined): Promise<DataAnswer>;
}

/** What a sandbox is given of its project. It never changes: a change replaces the sandbox. */
export interface Environment {
  /** The project's, when this was read. */
  revision: number;
  /** With a placeholder for each sealed secret. */
  variables: Record<string, string>;
  secretNames: string[];
  scrubber: Scrubber;
  egress: EgressPolicy;
}
