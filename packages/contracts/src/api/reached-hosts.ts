import { z } from 'zod';
import { OutboundHosts } from '../host-patterns.ts';
import { Timestamp } from './common.ts';

export const ReachedHost = z.object({
  host: z.string().describe('With its port, unless that is 80 or 443'),
  allowed: z.boolean().describe("Whether the live version's `outbound_hosts` lets it through"),
  last_reached_at: Timestamp.describe('To within an hour'),
});
export type ReachedHost = z.infer<typeof ReachedHost>;

export const LimitHosts = z
  .strictObject({
    hosts: OutboundHosts.optional().describe('Left out: those that it has reached, and still may'),
  })
  .default({});
export type LimitHosts = z.infer<typeof LimitHosts>;
