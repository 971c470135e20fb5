/** Reads a job as one line of JSON and then the document. Writes an answer as one line and then the plan. */
import { text } from 'node:stream/consumers';
import type { OpenApiSettings } from '@berth/contracts';
import { type Planned, planOf } from './plan.ts';
import { BadDocument } from './problems.ts';

export interface PlannerJob {
  slug: string;
  settings: OpenApiSettings;
}

export type PlannerReply = Omit<Planned, 'plan'> | { problem: string };

const reply = (answer: PlannerReply, plan = '') => process.stdout.write(`${JSON.stringify(answer)}\n${plan}`);

const input = await text(process.stdin);
const end = input.indexOf('\n');
const { slug, settings } = JSON.parse(input.slice(0, end)) as PlannerJob;
try {
  const { plan, ...answer } = await planOf(input.slice(end + 1), slug, settings);
  reply(answer, JSON.stringify(plan));
} catch (error) {
  if (error instanceof BadDocument) reply({ problem: error.message });
  else if (error instanceof RangeError)
    reply({ problem: 'The document is too large with its aliases and references written out. Trim it.' });
  else throw error;
}
