import type { IncomingMessage } from 'node:http';
import type { DataAnswer, EgressGrant, SpanParent } from '@berth/contracts';
import type { Seal } from './seals.ts';

/** Where a sandbox's requests may go, and what is put into them on the way. */
export interface EgressPolicy extends EgressGrant {
  /** If set, no other host may be reached. */
  hosts: string[] | undefined;
  seals: Seal[];
  /** `BERTH_URL`. The worker answers requests under it, so its address need not be one that code may reach. */
  dataUrl: string;
  /** `mayWait` says whether the request is from a task that is still running, and so can wait out an outage. */
  answerData(
    request: IncomingMessage,
    parent: SpanParent | undefined,
    mayWait: () => boolean,
  ): Promise<DataAnswer>;
}
