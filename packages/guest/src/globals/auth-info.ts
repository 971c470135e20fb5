import { AUTH_INFO_GLOBAL, CALLER_META } from '@berth/contracts/wire-names';
import type { Caller } from '@berth/mcp/runtime';

type Handled = [
  request: { params?: { _meta?: Record<string, Caller | undefined> } },
  extra?: { authInfo?: object },
];

/** It is read from the request itself, so calls that share a process cannot be mixed up. There is no token to give. */
function authInfoOf([request, extra]: Handled): object | undefined {
  const caller = request.params?._meta?.[CALLER_META];
  if (extra?.authInfo || !caller || caller.kind === 'anonymous') return extra?.authInfo;
  const { scopes, ...who } = caller;
  return { token: '', clientId: caller.id, scopes, extra: who };
}

export const offerAuthInfo = () => Object.defineProperty(globalThis, AUTH_INFO_GLOBAL, { value: authInfoOf });
