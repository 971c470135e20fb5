import { isOperator } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';

export const APPROVALS_POLL_MS = 5000;

/** The calls on which whoever is signed in can decide, in all projects. */
export function useWaitingApprovals() {
  const { api, me } = useSession();
  const enabled = Boolean(me.person) || isOperator(me);
  return api.useList('GET /v1/me/approvals', {}, { enabled, refetchInterval: APPROVALS_POLL_MS });
}
