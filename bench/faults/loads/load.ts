import type { MixedLoad } from '@berth/e2e/support/mixed-load';
import type { Tenant } from '@berth/e2e/support/tenant';
import type { Struck } from '../inflict.ts';
import type { Testbed } from '../testbed.ts';

export interface Reckoning {
  violations: string[];
  /** The work that the checks rest on. The campaign fails if any is 0. */
  work: Record<string, number>;
  /** Figures that may be 0. */
  notes?: Record<string, number>;
}

/** It is called once the faults are over and the lanes have stopped. */
export type Reckon = (faults: Struck[]) => Promise<Reckoning>;

/** Adds lanes to the mixed load. */
export type Load = (bed: Testbed, mixed: MixedLoad, running: AsyncDisposableStack) => Promise<Reckon>;

export const CALLERS = ['ada', 'bob'];

export const callersOf = (tenant: Tenant) =>
  Promise.all(CALLERS.map(async (name) => ({ name, ...(await tenant.newToken(['mcp'], { name })) })));

/** The text of a result, unless it is an error. */
export function resultOf(body: { result?: { isError?: boolean; content: { text: string }[] } }): string {
  if (!body?.result || body.result.isError) throw new Error(JSON.stringify(body));
  return body.result.content[0]?.text ?? '';
}
