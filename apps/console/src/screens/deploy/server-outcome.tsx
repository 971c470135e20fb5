import type { DeployedServer } from '@berth/contracts';
import { Button, Stack } from '@mantine/core';
import { Link } from 'react-router';
import { Notice } from '../../display/notice.tsx';
import { paths } from '../../display/paths.ts';
import { Report } from '../../parts/servers/deploy-report.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { DeployedNotice, Warnings } from './deployed-notice.tsx';

/** What a deploy did, or what a dry run found that it would do. */
export function ServerOutcome({ server }: { server: DeployedServer }) {
  const { slug, version, url, report, dry_run } = server;
  const { id } = useProject();
  const warnings = server.warnings.filter((warning) => !report.clients.includes(warning));
  if (dry_run) {
    const verdict = report.breaking ? 'would break callers' : 'starts, and breaks nothing';
    return (
      <Notice
        tone={report.breaking ? 'warning' : 'success'}
        title={`Version ${version} of ${slug} ${verdict}. Nothing was deployed.`}
      >
        <Stack gap="xs">
          <Report report={report} />
          <Warnings warnings={warnings} />
        </Stack>
      </Notice>
    );
  }
  return (
    <DeployedNotice
      title={`Version ${version} of ${slug} is live`}
      url={url}
      warnings={warnings}
      details={<Report report={report} />}
    >
      <Button component={Link} to={paths.server(id, slug)} variant="default">
        Connect a client
      </Button>
      <Button component={Link} to={paths.inspector(id, slug)}>
        Try it
      </Button>
    </DeployedNotice>
  );
}
