/** Shared by Berth's own servers that run tenants' schemas and callers' scripts. */
import type { JsonObject } from '@berth/contracts';
import type { Environment } from '@berth/sandbox';
import { Scrubber } from '@berth/scrubber';
import { z } from 'zod';

/** No variable, and no host. */
export const EMPTY_ENVIRONMENT: Environment = {
  revision: 0,
  variables: {},
  files: {},
  secretNames: [],
  scrubber: Scrubber.NONE,
  egress: { allow: [], ca: null, hosts: [], seals: [] },
};

const Answer = z.object({ content: z.tuple([z.object({ text: z.string() })]) });

export const jsonIn = (result: JsonObject): unknown => JSON.parse(Answer.parse(result).content[0].text);
