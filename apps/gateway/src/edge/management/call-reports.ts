import { setTimeout as sleep } from 'node:timers/promises';
import { ATTR, BerthError, type TraceDetail } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { linesOf, Traces } from '../../traces/traces.service.ts';

/** Another node's worker writes its spans within a tenth of a second. */
const PAUSE_MS = 50;
const MOST_TRIES = 20;
const ON_A_WORKER = new Set<unknown>(['execute', 'cold_start']);

export function digestOfTrace({ spans }: TraceDetail) {
  const of = (type: string) => spans.filter(({ attributes }) => attributes[ATTR.errorType] === type);
  const overruns = of('cpu_limit').filter(({ attributes }) => attributes[ATTR.role] === 'execute');
  return {
    logs: linesOf(spans),
    cpu_overruns: overruns.map(({ status_message }) => status_message),
    advice: spans.flatMap(({ attributes }) => attributes[ATTR.advice] ?? []),
  };
}

/** The bytes may stop in the middle of a character. */
function textIn(bytes: Buffer): string | undefined {
  try {
    return bytes.includes(0)
      ? undefined
      : new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** Collects the logs and advice of a call that an agent has just made. */
@Injectable()
export class CallReports {
  constructor(
    private readonly traces: Traces,
    private readonly scrubbers: Scrubbers,
  ) {}

  async of(project: OwnedProject, traceId: string) {
    let trace: TraceDetail | undefined;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      trace = await this.traces.get(project, traceId).catch((error: unknown) => {
        if (!(error instanceof BerthError)) throw error;
        return undefined;
      });
      const last = trace?.spans.findLast(({ attributes }) => ON_A_WORKER.has(attributes[ATTR.role]));
      if (last && (last.attributes[ATTR.role] === 'execute' || last.status !== 'ok')) break;
      await sleep(PAUSE_MS);
    }
    const { logs = [], advice = [] } = trace ? digestOfTrace(trace) : {};
    return { logs, ...(advice.length > 0 && { advice }), trace_id: traceId };
  }

  /** The body is scrubbed before it is cut. For a binary body, only the length is given. */
  async bodyOf(project: OwnedProject, bytes: Buffer, most: number) {
    const text = textIn(bytes);
    if (text === undefined)
      return { body: null, body_note: `The body is not UTF-8 text. ${bytes.length} bytes were read.` };
    const body = (await this.scrubbers.of(project)).text(text, most);
    return text.length > most || bytes.length > 2 * most
      ? { body, body_note: 'Only the start is shown.' }
      : { body };
  }
}
