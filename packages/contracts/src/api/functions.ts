import { z } from 'zod';
import { OutboundHosts } from '../host-patterns.ts';
import { ServerLimits } from '../limits.ts';
import { Slug, Timestamp } from './common.ts';
import { KeptOutboundHosts, keptRateLimit, refusingSecrets, Replaces, Revision, Vars } from './servers.ts';

const calls = z.int().positive();

export const CallLimits = z.strictObject({
  per_ip_per_minute: calls,
  per_ip_per_day: calls,
  per_function_per_day: calls,
});
export type CallLimits = z.infer<typeof CallLimits>;

export const FunctionSettings = z.strictObject({
  limits: ServerLimits.pick({ cpu_ms: true }).default({}),
  rate_limit: CallLimits.partial().default({}),
  outbound_hosts: OutboundHosts.optional(),
});
export type FunctionSettings = z.infer<typeof FunctionSettings>;

export const DeployFunction = z.strictObject(
  {
    slug: Slug,
    code: z
      .string()
      .describe('A TypeScript or JavaScript module: `export default { async fetch(request, env) { … } }`'),
    vars: Vars.default({}),
    limits: FunctionSettings.shape.limits,
    rate_limit: keptRateLimit(...CallLimits.keyof().options),
    outbound_hosts: KeptOutboundHosts,
    replaces: Replaces,
  },
  refusingSecrets,
);
export type DeployFunction = z.infer<typeof DeployFunction>;

export const HostedFunction = z.object({
  slug: z.string(),
  url: z.string(),
  path_url: z.string().describe('For hosts without wildcard DNS'),
  revision: Revision,
  key_id: z.string(),
  log_key_ids: z.array(z.string()).describe('The ids of every generation of its key, oldest first'),
  rate_limit: CallLimits.describe('As it is in force'),
  calls_today: z.int().describe('Calls that were let through since midnight UTC'),
  updated_at: Timestamp,
});
export type HostedFunction = z.infer<typeof HostedFunction>;

/** With its slug, this is what a deploy of it would say. */
export const FunctionSource = FunctionSettings.extend({ code: z.string(), vars: Vars });
export type FunctionSource = z.infer<typeof FunctionSource>;

export const DeployedFunction = HostedFunction.extend({ warnings: z.array(z.string()) });
export type DeployedFunction = z.infer<typeof DeployedFunction>;
