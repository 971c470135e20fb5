/** Shared by Berth's own servers that run tenants' schemas and callers' scripts. */
import type { JsonObject } from '@berth/contracts';
import type { Environment, SandboxSpec } from '@berth/sandbox';
import { Scrubber } from '@berth/scrubber';
import { z } from 'zod';
import { TrialRecorder } from './trial-recorder.ts';

/** No variable, and no host. */
const EMPTY_ENVIRONMENT: Environment = {
  revision: 0,
  variables: {},
  files: {},
  secretNames: [],
  scrubber: Scrubber.NONE,
  egress: { allow: [], ca: null, hosts: [], seals: [] },
};

export const ownServerSpec = (tenantId: string, slug: string, cpuMs: number): SandboxSpec => ({
  tenantId,
  kind: 'server',
  slug,
  environment: EMPTY_ENVIRONMENT,
  cpuMs,
  startupRecorder: new TrialRecorder(Scrubber.NONE),
});

const Answer = z.object({ content: z.tuple([z.object({ text: z.string() })]) });

export const jsonIn = (result: JsonObject): unknown => JSON.parse(Answer.parse(result).content[0].text);
