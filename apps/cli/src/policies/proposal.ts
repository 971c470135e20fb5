import { createHash } from 'node:crypto';
import { visible } from '@berth/ui-shared/visible-text';
import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, report } from '../terminal/output.ts';
import { describeChanges } from './describe-policy.ts';
import { saveEdit, storedPolicy } from './policy.ts';

export async function proposal(
  slug: string,
  options: ClientOptions & { accept?: string; dismiss?: boolean },
): Promise<void> {
  const api = await openProject(options);
  const { proposal: found } = await api.send('GET /v1/projects/:pid/servers/:slug/policy/proposal', { slug });
  if (!found) {
    const none = `Nobody has proposed a policy for ${slug}.`;
    if (options.accept !== undefined) throw new CliError(none, 'not_found');
    return report(options, { proposal: null }, none);
  }
  if (options.dismiss) {
    await api.send('DELETE /v1/projects/:pid/servers/:slug/policy/proposal', { slug });
    return report(options, { proposal: null }, 'Dismissed the proposal.');
  }

  const edit = { from: await storedPolicy(api, slug), to: found.policy };
  // What is saved must be what was read, and an agent can replace its proposal at any time.
  const digest = createHash('sha256').update(JSON.stringify(edit)).digest('hex').slice(0, 20);
  if (options.accept === undefined) {
    const lines = [
      `${visible(found.by)} proposed this at ${localTime(found.created_at)}:`,
      '',
      ...describeChanges(edit.from, edit.to),
      '',
      `To save it: berth policy proposal ${slug} --accept ${digest}`,
    ];
    return report(options, { proposal: found, digest }, lines.join('\n'));
  }
  if (options.accept !== digest) {
    throw new CliError(
      `That is not the digest of this proposal: it or the policy may have changed. Read it again with \`berth policy proposal ${slug}\`.`,
      'conflict',
    );
  }
  await saveEdit(api, slug, edit, options);
}
