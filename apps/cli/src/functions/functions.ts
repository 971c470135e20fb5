import type { CallLimits } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { unlessMissing } from '../api/client.ts';
import type { ClientOptions } from '../options.ts';
import { printList, report } from '../terminal/output.ts';

export const describeLimits = ({ per_ip_per_minute, per_ip_per_day, per_function_per_day }: CallLimits) =>
  `${per_function_per_day} calls a day; from one address, ${per_ip_per_minute} a minute and ${per_ip_per_day} a day`;

export async function listFunctions(options: ClientOptions): Promise<void> {
  const functions = await (await openProject(options)).list('GET /v1/projects/:pid/functions');
  printList(options, functions, 'The project has no functions. `berth functions deploy <file>` makes one.', {
    FUNCTION: ({ slug }) => slug,
    'CALLS TODAY': ({ calls_today, rate_limit }) => `${calls_today} of ${rate_limit.per_function_per_day}`,
    'PER ADDRESS': ({ rate_limit }) => `${rate_limit.per_ip_per_minute}/min ${rate_limit.per_ip_per_day}/day`,
    URL: ({ url }) => url,
  });
}

/** Safe to repeat, but a misspelt slug must not read as a deletion. */
export async function deleteFunction(slug: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const deleted =
    (await api.send('GET /v1/projects/:pid/functions/:slug', { slug }).catch(unlessMissing)) !== undefined;
  await api.send('DELETE /v1/projects/:pid/functions/:slug', { slug });
  const outcome = deleted ? `Deleted ${slug}.` : `There is no function ${slug}, so nothing was deleted.`;
  report(options, { slug, deleted }, outcome);
}

export async function rotateKey(slug: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const rotated = await api.send('POST /v1/projects/:pid/functions/:slug/rotate-secret', { slug });
  report(options, rotated, `${slug} has a new key, with the id ${rotated.key_id}. The old one has ended.`);
}

export async function listHeldSecrets(slug: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const secrets = await api.list('GET /v1/projects/:pid/functions/:slug/secrets', { slug });
  printList(options, secrets, `${slug} holds no secrets. \`berth secrets set <NAME>\` gives it one.`, {
    NAME: ({ name }) => name,
    SOURCE: ({ source, overrides_shared }) => source + (overrides_shared ? ' (overrides shared)' : ''),
  });
}
