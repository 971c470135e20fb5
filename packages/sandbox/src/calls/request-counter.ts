import type { Limits } from '@berth/contracts';
import type { OutboundRecorder } from '../egress/outbound.ts';
import type { EgressOptions } from '../egress/proxy.ts';
import { OutboundQuota } from '../egress/quota.ts';
import type { CallTable } from './call-table.ts';

/**
 * Counts an outbound request against the call that it names, or else the latest call. `otherwise` records
 * requests outside any call.
 */
export function requestCounter(
  calls: CallTable,
  limits: Limits,
  otherwise: () => OutboundRecorder | undefined,
): EgressOptions['countRequest'] {
  const quota = new OutboundQuota(limits.outbound_requests);
  return (callId) => {
    const id = callId ?? calls.newestId;
    const call = calls.get(id);
    return {
      recorder: call?.recorder ?? otherwise(),
      refusal: quota.spend(call),
      isRunningTask: () => call?.saveStep !== undefined && calls.get(id)?.cancelled === false,
    };
  };
}
