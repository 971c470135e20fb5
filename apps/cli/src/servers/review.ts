import type { RemoteChange } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { openProject } from '../account/open-project.ts';
import { describeReport } from '../deploy/describe-report.ts';
import type { ClientOptions } from '../options.ts';
import { report } from '../terminal/output.ts';

function describe(slug: string, change: RemoteChange): string {
  const definitions = change.definitions.flatMap(({ of, name, before, after }) => [
    `  ${of} ${name.replace(/\s+/g, ' ')}`,
    ...(before === null ? [] : [`    - ${visible(JSON.stringify(before))}`]),
    ...(after === null ? [] : [`    + ${visible(JSON.stringify(after))}`]),
  ]);
  return [
    `The remote server behind ${slug} has changed.`,
    describeReport(change.report, 'Changes that break no caller'),
    '',
    ...definitions,
    '',
    `To accept this: berth approve ${slug} ${change.digest}`,
  ].join('\n');
}

export async function review(slug: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const status = await api.send('POST /v1/projects/:pid/servers/:slug/remote/check', { slug });
  const same = `The remote server offers what version ${status.version} of ${slug} has pinned.`;
  report(options, status, status.change ? describe(slug, status.change) : same);
}

export async function approve(slug: string, digest: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const server = await api.send('POST /v1/projects/:pid/servers/:slug/remote/approve', {
    slug,
    body: { digest },
  });
  report(options, server, `Approved. Version ${server.version} of ${slug} is live.`);
}
