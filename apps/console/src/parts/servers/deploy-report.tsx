import type { DeployReport } from '@berth/contracts';
import { Code, List, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ProseLink } from '../../display/links.tsx';
import { useProject } from '../../session/project-scope.tsx';

/** The API puts names between backticks. */
export const withCode = (message: string) =>
  message.split('`').map((part, index) => (index % 2 === 1 ? <Code key={index}>{part}</Code> : part));

function Part({ title, colour, lines }: { title: string; colour?: string; lines: ReactNode[] }) {
  if (lines.length === 0) return null;
  return (
    <section aria-label={title}>
      <Text size="sm" fw={600} c={colour}>
        {title}
      </Text>
      <List size="sm" spacing={2}>
        {lines.map((line, index) => (
          <List.Item key={index}>{line}</List.Item>
        ))}
      </List>
    </section>
  );
}

export function Report({
  report: { compared_to, changes, calls, policy, clients, tokens },
  otherTitle = 'Safe changes',
}: {
  report: DeployReport;
  otherTitle?: string;
}) {
  const { paths } = useProject();
  const messages = (breaking: boolean) =>
    changes.filter((change) => change.breaking === breaking).map(({ message }) => withCode(message));
  const refusals = calls.refusals.map(({ message, trace_ids: [example = ''] }) => (
    <>
      {withCode(message)}.{' '}
      <ProseLink to={paths.trace(example)} target="_blank">
        See one
      </ProseLink>
    </>
  ));
  const notes = [
    compared_to !== null && changes.length === 0 && `Callers see no change from version ${compared_to}.`,
    calls.checked > 0 && calls.refused === 0 && `None of ${calls.checked} recent calls would be refused.`,
    calls.unchecked > 0 && `${calls.unchecked} recent calls could not be checked.`,
    `The list of tools takes about ${tokens.now.toLocaleString()} tokens${tokens.before === null || tokens.before === tokens.now ? '' : `, and took ${tokens.before.toLocaleString()}`}.`,
  ];
  return (
    <Stack gap="xs">
      <Part title={`Breaks callers of version ${compared_to}`} colour="var(--red)" lines={messages(true)} />
      <Part
        title={`${calls.refused} of ${calls.checked} recent calls would be refused`}
        colour="var(--red)"
        lines={refusals}
      />
      <Part title="Check its policy" colour="var(--amber)" lines={policy.map(withCode)} />
      <Part title="Some clients will reject" colour="var(--amber)" lines={clients} />
      <Part title={otherTitle} lines={messages(false)} />
      <Text size="sm">{notes.filter(Boolean).join(' ')}</Text>
    </Stack>
  );
}
