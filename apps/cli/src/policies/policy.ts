import type { Policy } from '@berth/contracts';
import { type PolicyEdit, tidy } from '@berth/server-model';
import {
  exceptionsTo,
  labelsToSuggest,
  missingLabels,
  PRESETS,
  withPreset,
  withSuggestedLabels,
} from '@berth/ui-shared/policy-presets';
import { visible } from '@berth/ui-shared/visible-text';
import { openProject } from '../account/open-project.ts';
import type { ProjectApi } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions, JsonOption } from '../options.ts';
import { note, printList, report, warn } from '../terminal/output.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { describeChanges, describePolicy, describeTrial } from './describe-policy.ts';
import { readPolicyFile } from './policy-file.ts';

type FileOptions = ClientOptions & { replace?: boolean };

export const storedPolicy = (api: ProjectApi, slug: string) =>
  api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug });

export async function saveEdit(api: ProjectApi, slug: string, edit: PolicyEdit, options: JsonOption) {
  const saved = await api.send('PATCH /v1/projects/:pid/servers/:slug/policy', { slug, body: edit });
  report(
    options,
    saved,
    [...describeChanges(edit.from, saved), '', `Saved the policy of ${slug}.`].join('\n'),
  );
  // A name that the server lacks is allowed, since a later version may bring it. More often it is a slip.
  const { warnings } = await api.send('POST /v1/projects/:pid/servers/:slug/policy/try', {
    slug,
    body: saved,
  });
  for (const warning of warnings) warn(visible(warning));
}

async function tryEdit(api: ProjectApi, slug: string, { from, to }: PolicyEdit, options: JsonOption) {
  const trial = await api.send('POST /v1/projects/:pid/servers/:slug/policy/try', { slug, body: to });
  report(options, trial, [...describeChanges(from, to), '', ...describeTrial(trial)].join('\n'));
}

export async function getPolicy(slug: string, options: ClientOptions): Promise<void> {
  const policy = await storedPolicy(await openProject(options), slug);
  report(options, policy, describePolicy(policy).join('\n') || `${slug} has no policy.`);
}

function editBy(file: Policy, from: Policy, { replace, json }: FileOptions): PolicyEdit {
  if (replace) return { from, to: file };
  const kept = Object.keys(tidy(from)).filter((key) => !(key in file));
  if (kept.length > 0 && !json)
    note(`Keeping what the file leaves out: ${kept.join(', ')}. With --replace it is removed.`);
  return { from, to: { ...from, ...file } };
}

const withFile = (act: typeof saveEdit) => async (slug: string, path: string, options: FileOptions) => {
  const file = await readPolicyFile(path);
  const api = await openProject(options);
  await act(api, slug, editBy(file, await storedPolicy(api, slug), options), options);
};

export const setPolicy = withFile(saveEdit);
export const tryPolicy = withFile(tryEdit);

export async function listPresets(options: JsonOption): Promise<void> {
  printList(options, PRESETS, '', { PRESET: ({ id }) => id, DOES: ({ meaning }) => meaning });
}

export async function addPreset(
  slug: string,
  id: string,
  options: ClientOptions & { labels?: boolean; dryRun?: boolean },
): Promise<void> {
  const preset = PRESETS.find((each) => each.id === id);
  if (!preset) {
    const ids = PRESETS.map((each) => each.id);
    throw new CliError(`There is no preset "${id}". ${suggestion(id, ids)}`, 'not_found');
  }
  const api = await openProject(options);
  const from = await storedPolicy(api, slug);
  const tools = await api.list('GET /v1/projects/:pid/servers/:slug/policy/tools', { slug });
  const to = withPreset(options.labels ? withSuggestedLabels(from, tools) : from, preset);
  await (options.dryRun ? tryEdit : saveEdit)(api, slug, { from, to }, options);

  const exceptions = exceptionsTo(to, preset);
  if (exceptions) warn(exceptions);
  if (!preset.needsLabels) return;
  const caution = tools.some((tool) => labelsToSuggest(to, tool).length > 0)
    ? 'It acts on labels, and some tools lack the suggested ones. Add them with --labels.'
    : missingLabels(to);
  if (caution) warn(caution);
}
