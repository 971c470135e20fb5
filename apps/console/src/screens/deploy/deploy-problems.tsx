import type { Diagnostic, OwnChange } from '@berth/contracts';
import { Anchor, Group, Stack, Text } from '@mantine/core';
import { ApiError, hasCode, hasStatus, NOT_MADE, ReplyLost } from '../../api/errors.ts';
import { PlainButton } from '../../display/buttons.tsx';
import { ProseLink } from '../../display/links.tsx';
import { Notice } from '../../display/notice.tsx';
import { useProject } from '../../session/project-scope.tsx';
import type { Files } from './starters.ts';
import { DeployConflict } from './use-deploy.ts';

interface Props {
  error: Error;
  /** The error's own, placed in the files. */
  problems?: Diagnostic[];
  files?: Files;
  onPoint?: (problem: Diagnostic) => void;
  /** Sends what was refused again. */
  onRetry: () => void;
}

function LostReport({ change: { target, details } }: { change: OwnChange }) {
  const { paths } = useProject();
  const [kind, slug = ''] = target.split(':');
  const isServer = kind === 'server';
  return (
    <Notice
      tone="warning"
      title={`${isServer ? `Version ${String(details.version)} of ` : ''}${slug} is live`}
    >
      Berth’s reply was lost, so its report and warnings cannot be shown.{' '}
      {isServer && <ProseLink to={`${paths.server(slug)}/versions`}>See what changed</ProseLink>}
    </Notice>
  );
}

function Overwrite({ error, onRetry }: { error: DeployConflict; onRetry: () => void }) {
  return (
    <Notice tone="warning" title="Nothing was deployed">
      <Group gap="xs">
        <Text size="sm" flex="1 1 16rem">
          {error.message} Going ahead undoes that. To start from what is live now, copy your edits and reload.
        </Text>
        <PlainButton
          onClick={() => {
            error.accept();
            onRetry();
          }}
        >
          Go ahead anyway
        </PlainButton>
      </Group>
    </Notice>
  );
}

/** What became of a deploy that did not end with its report. */
export function DeployProblems({ error, files = {}, onPoint, onRetry, ...given }: Props) {
  if (error instanceof ReplyLost) return <LostReport change={error.change} />;
  if (error instanceof DeployConflict) return <Overwrite error={error} onRetry={onRetry} />;
  if (hasStatus(error, 0)) {
    const title = hasCode(error, NOT_MADE)
      ? 'Nothing has been deployed so far'
      : 'It is not known whether this was deployed';
    return (
      <Notice tone="warning" title={title}>
        No reply came from Berth. Deploying again is safe: if this one does go live, you are asked first.
      </Notice>
    );
  }
  const detail = error.message;
  const problems = given.problems ?? (error instanceof ApiError ? error.errors : []);
  // The detail of a failed build only repeats its errors, but that of a failed start says more.
  const addsNothing = problems.some(({ message }) => detail.includes(message));
  return (
    <Notice tone="failure" title="Nothing was deployed">
      <Stack gap={4} style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
        {!addsNothing && <Text size="sm">{detail}</Text>}
        {problems.map((problem, index) => {
          const { file, line, field, message } = problem;
          const place = field ?? [file, line].filter(Boolean).join(':');
          return (
            <Text key={index} size="sm">
              {file && Object.hasOwn(files, file) ? (
                <Anchor
                  component="button"
                  type="button"
                  ff="monospace"
                  size="xs"
                  c="inherit"
                  fw={600}
                  underline="always"
                  onClick={() => onPoint?.(problem)}
                >
                  {place}
                </Anchor>
              ) : (
                place && `${place}:`
              )}{' '}
              {message}
            </Text>
          );
        })}
      </Stack>
    </Notice>
  );
}
