import type { DeployedServer, Server } from '@berth/contracts';
import { Button, Stack } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { Notice } from '../../display/notice.tsx';
import { Report } from '../../parts/servers/deploy-report.tsx';
import { RollbackButton } from '../../parts/servers/rollback-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { DeployedNotice, Warnings } from './deployed-notice.tsx';

interface Props {
  server: DeployedServer;
  onRolledBack: (server: Server) => void;
}

/** What a deploy did, or what a dry run found that it would do. */
export function ServerOutcome({ server, onRolledBack }: Props) {
  const { slug, version, url, report, dry_run } = server;
  const { paths } = useProject();
  const [isRolledBack, setRolledBack] = useState(false);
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
  if (isRolledBack) {
    return (
      <Notice tone="success" title={`Version ${report.compared_to} of ${slug} is live again`}>
        What you deployed as version {version} is still below.
      </Notice>
    );
  }
  const rolledBack = (live: Server) => {
    setRolledBack(true);
    onRolledBack(live);
  };
  return (
    <DeployedNotice
      tone={report.breaking ? 'warning' : 'success'}
      title={`Version ${version} of ${slug} is live${report.breaking ? ', and breaks callers' : ''}`}
      url={url}
      warnings={warnings}
      details={<Report report={report} />}
    >
      {report.breaking && report.compared_to !== null && (
        <RollbackButton slug={slug} version={report.compared_to} look="default" onDone={rolledBack} />
      )}
      <ButtonLink look="default" to={paths.server(slug)}>
        Connect a client
      </ButtonLink>
      <Button component={Link} to={paths.inspector(slug)}>
        Try it
      </Button>
    </DeployedNotice>
  );
}
