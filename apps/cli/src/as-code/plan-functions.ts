import { resolve } from 'node:path';
import { CallLimits } from '@berth/contracts';
import { readTextFile } from '../text-file.ts';
import { differences } from './differences.ts';
import type { Plan } from './plan.ts';
import { statedFunction } from './stated.ts';

export function planFunctions(plan: Plan): void {
  for (const [slug, { path, ...given }] of Object.entries(plan.file.functions ?? {})) {
    const code =
      path === undefined
        ? given.code
        : readTextFile(resolve(plan.options.folder, path))?.replaceAll('\r\n', '\n');
    if (code === undefined) {
      plan.refuse(`function ${slug}`, `There is no file ${path}.`, 'not_found');
      continue;
    }
    const live = plan.live.functions.get(slug);
    const fields = live ? differences(statedFunction(live), statedFunction({ ...given, code })) : [];
    if (live && fields.length === 0) continue;
    // A deploy keeps the restrictions that it leaves out, and the file states them all.
    const body = {
      ...given,
      slug,
      code,
      outbound_hosts: given.outbound_hosts ?? null,
      rate_limit: Object.fromEntries(
        CallLimits.keyof().options.map((name) => [name, given.rate_limit[name] ?? null]),
      ),
      replaces: live?.revision ?? null,
    };
    const change = plan.add(
      { action: live ? 'update' : 'create', kind: 'function', name: slug, fields },
      async () => {
        change.warnings = (await plan.api.send('POST /v1/projects/:pid/functions', { body })).warnings;
      },
    );
  }
}
