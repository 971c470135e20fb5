import { type Caller, identityOf } from '@berth/contracts';
import { externalIdentity } from '../core/principal.ts';
import type { LiveServer } from './live-server.ts';

/**
 * Code stores data under `caller.id`, and two issuers can give the same id. So only callers from the server's
 * first issuer get the plain id.
 */
export function callerAt({ issuer, callerScopes }: LiveServer, caller: Caller): Caller {
  const identity = identityOf(caller);
  const plain = identity.slice(0, identity.lastIndexOf(' '));
  return {
    ...caller,
    scopes: callerScopes ?? caller.scopes,
    id: issuer && identity === externalIdentity(issuer, plain) ? plain : identity,
  };
}
