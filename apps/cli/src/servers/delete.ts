import { openProject } from '../account/open-project.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { confirmLoss } from '../terminal/confirm.ts';
import { report } from '../terminal/output.ts';

export async function deleteServer(slug: string, options: ClientOptions & YesOption): Promise<void> {
  const api = await openProject(options);
  const { member_of } = await api.send('GET /v1/projects/:pid/servers/:slug', { slug });
  const composed = member_of.length > 0 ? ` Its tools are then missing from ${member_of.join(', ')}.` : '';
  const loss = `This deletes ${slug} for good, with its versions, tasks, volumes and own tokens.`;
  await confirmLoss(slug, loss + composed, options);
  await api.send('DELETE /v1/projects/:pid/servers/:slug', { slug });
  report(options, { slug, deleted: true, missing_from: member_of }, `Deleted ${slug}.${composed}`);
}
