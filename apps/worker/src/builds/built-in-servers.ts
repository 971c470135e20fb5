/** Shared by Berth's built-in servers: the input checker and the script runner. */
import type { JsonObject } from '@berth/contracts';
import type { Environment, SandboxSpec } from '@berth/sandbox';
import { Scrubber } from '@berth/scrubber';
import { z } from 'zod';
import { TrialRecorder } from './trial-recorder.ts';

const EMPTY_ENVIRONMENT: Environment = {
  revision: 0,
  variables: {},
  files: {},
  secretNames: [],
  scrubber: Scrubber.NONE,
  egress: { allow: [], ca: null, hosts: [], seals: [] },
};

export const builtInServerSpec = (tenantId: string, slug: string, cpuMs: number): SandboxSpec => ({
  tenantId,
  kind: 'server',
  slug,
  environment: EMPTY_ENVIRONMENT,
  cpuMs,
  startupRecorder: new TrialRecorder(Scrubber.NONE),
});

const Answer = z.object({ content: z.tuple([z.object({ text: z.string() })]) });

export const jsonIn = (result: JsonObject): unknown => JSON.parse(Answer.parse(result).content[0].text);
