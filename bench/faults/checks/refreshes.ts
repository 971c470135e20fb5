import type { Refresh } from '@berth/e2e/support/outside-service';
import type { Struck } from '../inflict.ts';
import { senderOf } from '../loopback.ts';
import { NODES } from '../network.ts';

/** A node that is silent for this long in mid-refresh cannot be told from a dead one. */
const SILENT_MS = 5000;
const SILENCES = /^freeze|^partition: from (PostgreSQL|the whole cluster)/;
/** A request that was sent just before a kill arrives just after it. */
const IN_FLIGHT_MS = 500;

/** Berth was found to hold no credential for a person who had connected. */
export interface Disconnection {
  user: string;
  connectedAt: number;
  at: number;
}

function lostItsSender(first: Refresh, again: Refresh, faults: Struck[]): boolean {
  const sender = NODES.find((node) => senderOf(node) === first.from);
  return faults.some(
    ({ kind, target, lastsMs, from, to }) =>
      target === sender &&
      from <= again.at &&
      to + IN_FLIGHT_MS >= first.at &&
      (/^kill: (worker|gateway)/.test(kind) || (SILENCES.test(kind) && lastsMs >= SILENT_MS)),
  );
}

/**
 * A refresh token is sent once, unless the node that sent it was lost before it could store the answer.
 * Only that may cost a person their connection.
 */
export function checkRefreshes(log: Refresh[], disconnections: Disconnection[], faults: Struck[]): string[] {
  const found: string[] = [];
  const repeats: Refresh[] = [];
  for (const [first, ...later] of Map.groupBy(log, ({ token }) => token).values()) {
    repeats.push(...later);
    const [again] = later;
    if (first && again && !lostItsSender(first, again, faults))
      found.push(
        `a refresh token of ${first.user} was sent twice: by ${first.from} at ${first.at}, and by ${again.from} at ${again.at}`,
      );
  }
  for (const { user, connectedAt, at } of disconnections)
    if (!repeats.some((repeat) => repeat.user === user && repeat.at >= connectedAt && repeat.at <= at))
      found.push(`the connection of ${user} was lost at ${at}`);
  return found;
}
