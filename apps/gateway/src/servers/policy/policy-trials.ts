import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Caller,
  isJsonObject,
  type JsonObject,
  type Policy,
  type PolicyTrial,
  type Settings,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { REDACTED } from '@berth/scrubber';
import type { RecordedCall, Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { rightsOfMembers } from '../../accounts/access/member-rights.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { isAllowed, scopesAt } from '../../core/principal.ts';
import type { LiveServer } from '../live-server.ts';
import { LiveServers } from '../live-servers.ts';
import { Budget, WORK } from './cel.ts';
import { misleadingArgument, withFixed } from './misleading-arguments.ts';
import { conditionOf } from './condition.ts';
import { missingFrom } from './nameable-tools.ts';
import { denialOf, rulingsOf } from './rule-set.ts';
import { toolPolicyOf } from './tool-policy.ts';

const CALLS = 200;
/** Calls read from the whole project, to work out which labels each caller had seen. */
const HISTORY = 2000;

type Effect = { outcome: 'denied' | 'asked'; why: string } | 'allowed' | 'unchecked';

function argumentsIn(text: string): JsonObject | undefined {
  try {
    const args = parseExact(text);
    return isJsonObject(args) ? args : undefined;
  } catch {
    return undefined;
  }
}

function effectOn(
  server: LiveServer,
  call: RecordedCall,
  caller: Caller,
  input: string,
  seen: string[],
): Effect {
  const denied = (why: string) => ({ outcome: 'denied', why }) as const;
  const policy = toolPolicyOf(server, call.ownTool);
  if (![server, server.within ?? server].every((each) => isAllowed(each.policy, caller)))
    return denied('The caller could not use the server.');
  if (server.policy.direct === false && !call.composedBy)
    return denied('It did not come through a composed server.');
  if (!policy.isOfferedTo(caller)) return denied('The tool would be hidden.');

  const recorded = argumentsIn(input);
  const schema = policy.definition?.inputSchema;
  const args = withFixed(recorded ?? {}, policy.fixed, schema);
  const read = policy.rules.flatMap((set) => [...set.arguments]);
  const isMasked = read.some((name) => JSON.stringify(args[name])?.includes(REDACTED));
  if (isMasked || (!recorded && policy.rules.some(({ reads }) => reads.has('args')))) return 'unchecked';
  const misleading = misleadingArgument(args, schema, new Set(read));
  if (misleading) return denied(`${misleading}.`);
  const [ruling] = rulingsOf(policy.rules, { args, caller, seen }, new Budget(WORK.most));
  if (ruling?.outcome === 'deny') return denied(ruling.fault ? denialOf(ruling) : ruling.rule.name);
  return ruling?.outcome === 'approve' ? { outcome: 'asked', why: ruling.rule.name } : 'allowed';
}

function summaryOf({
  calls,
  denied,
  asked,
  unchecked,
}: Omit<PolicyTrial, 'summary' | 'affected' | 'warnings'>): string {
  if (calls === 0) return 'No calls have been recorded, so there is nothing to try it on.';
  const rest =
    unchecked > 0
      ? ` ${unchecked} could not be checked, because their arguments were not recorded whole.`
      : '';
  return `This policy would have denied ${denied} of the last ${calls}, and asked about ${asked}.${rest}`;
}

/** Runs a draft policy over a server's recorded calls. No tool and no filter runs. */
@Injectable()
export class PolicyTrials {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly live: LiveServers,
  ) {}

  async of(project: OwnedProject, live: LiveServer, policy: Policy, since: Date): Promise<PolicyTrial> {
    const { traces } = this.telemetry;
    await this.telemetry.flush();
    const history = await traces.toolCalls(project.id, { limit: HISTORY });
    const servers = await this.live.membersOf(project.id, [...new Set(history.map(({ server }) => server))]);
    const draft = this.live.withPolicy(live, policy);
    const drafted = ({ server: slug, composedBy }: RecordedCall) =>
      draft.members
        ? draft.members.find(({ server }) => server.slug === slug && composedBy === draft.slug)?.server
        : slug === draft.slug
          ? draft
          : undefined;
    const query = { server: live.slug, since: since.toISOString(), limit: 2 * CALLS };
    const calls = (draft.members ? history : await traces.toolCalls(project.id, query))
      .filter((call) => drafted(call)?.tools.has(call.ownTool))
      .slice(0, CALLS);
    const inputs = await traces.inputsOf(project.id, calls);
    const callerOf = await this.#callers(project);

    const labelled = history.flatMap((call) => {
      const server = drafted(call) ?? servers.get(call.server);
      const labels = server ? toolPolicyOf(server, call.ownTool).labels : [];
      return labels.length > 0 && call.decision !== 'deny' ? { ...call, labels } : [];
    });
    const seenBefore = ({ callerId, startedAt }: RecordedCall) =>
      labelled
        .filter((call) => call.callerId === callerId && call.startedAt < startedAt)
        .filter((call) => startedAt - call.startedAt < this.settings.limits.seen_ms * 1000)
        .flatMap(({ labels }) => labels);

    const counts = { calls: calls.length, denied: 0, asked: 0, unchecked: 0 };
    const affected: PolicyTrial['affected'] = [];
    for (const [index, call] of calls.entries()) {
      // Rules may be slow, and other requests are waiting.
      await nextTurn();
      const seen = [...new Set(seenBefore(call))];
      const effect = effectOn(drafted(call) as LiveServer, call, callerOf(call), inputs[index] ?? '', seen);
      if (effect === 'allowed') continue;
      counts[effect === 'unchecked' ? effect : effect.outcome]++;
      const time = new Date(call.startedAt / 1000).toISOString();
      if (effect !== 'unchecked')
        affected.push({ trace_id: call.traceId, time, tool: call.ownTool, caller: call.caller, ...effect });
    }
    return {
      summary: summaryOf(counts),
      ...counts,
      affected,
      warnings: [...missingFrom(policy, live), ...(await this.#missingGroups(project, policy))],
    };
  }

  /** A server's own identity provider can bring groups of which no list is kept, so these are not refused. */
  async #missingGroups({ tenantId }: OwnedProject, { rules = [] }: Policy): Promise<string[]> {
    const named = new Set(rules.flatMap(({ when }) => (when?.trim() ? [...conditionOf(when).groups] : [])));
    const groups = await this.prisma.group.findMany({ where: { tenantId }, select: { name: true } });
    for (const { name } of groups) named.delete(name);
    return [...named].map(
      (name) => `A rule tests for the group \`${name}\`, and the tenant has none that is spelt so.`,
    );
  }

  /** With the groups and scopes that they have now. */
  async #callers({ id: projectId, tenantId }: OwnedProject): Promise<(call: RecordedCall) => Caller> {
    const members = await rightsOfMembers(this.prisma, tenantId);
    const tokens = await this.prisma.token.findMany({
      where: { tenantId },
      select: { id: true, name: true, scopes: true },
    });
    const known = new Map<string, Caller>([
      ...members.map((member): [string, Caller] => {
        const { id, name, email } = member.person;
        return [
          id,
          { id, kind: 'person', name, email, groups: member.groups, scopes: scopesAt(member, projectId) },
        ];
      }),
      ...tokens.map((token): [string, Caller] => [token.id, { ...token, kind: 'token' }]),
    ]);
    return ({ callerId: id, caller: name }) => {
      const kind =
        (['operator', 'anonymous', 'external'] as const).find((each) => id.startsWith(each)) ?? 'person';
      return known.get(id) ?? { id, kind, name, scopes: [] };
    };
  }
}
