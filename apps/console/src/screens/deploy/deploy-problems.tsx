import type { Diagnostic } from '@berth/contracts';
import { Anchor, Stack, Text } from '@mantine/core';
import { Notice } from '../../display/notice.tsx';
import type { Files } from './starters.ts';

interface Props {
  detail: string;
  problems: Diagnostic[];
  files: Files;
  onPoint: (problem: Diagnostic) => void;
}

export function DeployProblems({ detail, problems, files, onPoint }: Props) {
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
                  onClick={() => onPoint(problem)}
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
