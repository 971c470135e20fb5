import type { BundleFacts } from '@berth/contracts';
import type { JsonObject } from '@berth/mcp/runtime';
import type { RunningCall } from '../running-call.ts';

export interface HostedServer {
  /** It only passes numbers on, so it takes those that JavaScript would round. */
  readonly keepsNumbersExact?: boolean;
  handle(call: RunningCall): Promise<JsonObject>;
}

/** What the bundler makes of an upload. Loading is put off until the link is open, where I/O is allowed. */
export interface Bundle {
  load(): Promise<JsonObject>;
  facts: BundleFacts;
}
